#pragma once

#include "core/model/file_change.h"
#include "core/model/inventory.h"
#include "core/model/job_record.h"
#include "core/model/results.h"
#include "core/model/rollback.h"
#include "core/model/run_time.h"
#include "user.h"

#include <memory>

namespace opwright {

struct Context;
class ProbeResults;
class PackageFinder;

/// All that the front ends can ask for. Its functions block, may be called from any thread, and
/// throw what `currentFailure` explains. Copies share what they have learnt.
class Engine {
public:
    Engine();

    /// A copy whose work `cancel` stops, and `observer` follows.
    Engine with(const CancelToken& cancel, JobObserver observer = {}) const;

    /// Never returns if this program has been started to compile for another copy of it: by srun on
    /// a node, or by a package's own build.
    static void compileIfAsked(const QStringList& arguments, const CancelToken& cancel);

    /// The package that is built unless a request names others.
    static const Package& usualPackage();
    /// The other packages that have a built-in recipe, each in its newest proven release.
    static QList<Package> knownPackages();
    /// What a plan would estimate, without fetching or trying anything. Without `opsOrPresets` it
    /// is for the usual ops. 0 if none of them exists for that accelerator.
    static int secondsToBuild(const Package& package, const QStringList& opsOrPresets,
                              const Machine& machine, Accelerator accelerator);
    /// The versions that a request for a new environment can have as its `python`, newest first.
    static QStringList pythonsForNewEnvironment();
    /// The findings with commands for the user's own shell.
    Findings forThisHost(const Findings& findings) const;
    static QList<Fix> fixesFor(const Finding& finding);
    /// The best fix of each error among those that need no administrator and leave out no op.
    static QList<Offer> recommendedFixes(const Findings& findings);
    static Plan planFor(const Assessment& assessment);

    // Looking. These change nothing outside Opwright's own folders, and need no network.

    /// In the order in which users are shown them. `onFound` sees each as soon as its files are
    /// read, and again if the machine's GPUs then show it to be stale.
    QList<Interpreter>
    environments(const QString& project,
                 const std::function<void(const Interpreter&)>& onFound = {}) const;
    Inventory scan(const QString& project) const;
    /// Without the toolkits that only an environment has.
    Machine machine() const;
    static PathMeaning meaningOf(const QString& path);
    /// Sets the project, its interpreter unless one is chosen, and its one configuration unless ops
    /// are. Runs nothing. Returns what the user should know about it.
    Findings chooseForProject(Request& request, const QString& project, bool withConfig) const;
    /// Chooses the current folder's project, but an activated environment comes first.
    Findings chooseDefaultTarget(Request& request, bool withConfig) const;
    /// Makes it a request for that whole project, or else for the current folder's, with its
    /// environment if it has one.
    Findings chooseForSetup(Request& request, const QString& project) const;
    /// Whether the folder has a file that declares packages.
    static bool canSetUp(const QString& project);
    /// The folder of the one that the current folder lies in; empty if there is none.
    static QString currentProject();
    /// Chooses the ops that the file loads, once it has been read.
    void chooseConfig(Request& request, const QString& path) const;
    /// What repeats an environment's interrupted job, or else the installed build, whoever made
    /// that. What `given` chooses comes first; its method only if `methodIsGiven`.
    Request requestToRebuild(Request given, bool methodIsGiven) const;
    /// What builds `given`'s ops beside the installed ones, in the way that those were built.
    Request requestToAdd(Request given, bool methodIsGiven) const;
    /// Whether `requestFor` will make it a request for its whole project. Reads only files.
    static bool setsUpWholeProject(Task task, const Request& given);
    /// What the task starts from, before the user has answered anything.
    Request requestFor(Task task, Request given, Findings& aboutProject) const;

    /// Judges every op. A choice that changes no tool starts no process, as the engine remembers
    /// what it has found until it changes something itself, or is told to `forget`. Where a new
    /// environment lacks a Python that can be fetched, that is the only finding, and no tool is
    /// tried.
    Assessment assess(const Request& given) const;
    /// The first part of assessing a setup. It asks the package index where the project's files and
    /// its environment do not say enough.
    Groundwork groundworkFor(const Request& request) const;
    void forget() const;
    /// Builds and runs the canary. A failure turns the ops that it concerns from ready to fixable.
    OpResult testToolchain(Assessment& assessment) const;
    /// Tries the compilers that the environment's packages use at run time.
    QList<RunTimeCompiler> runTimeCompilers(const QString& python) const;
    /// What a command needs, for an assessment whose goal is to run one.
    QMap<QString, QString> variablesFor(const Assessment& assessment) const;
    /// Gives it this program's input and output, and explains a failure.
    CommandResult runCommand(const Assessment& assessment, const QStringList& words) const;
    /// Proves the installed ops of these packages, all of them unless `ops` has names. An empty
    /// spec is the default package. Without specs, it proves every package that has code compiled
    /// against torch. Failures come back in the result.
    JobResult verify(const QString& python, const std::optional<QStringList>& specs,
                     const QStringList& ops = {}) const;

    /// `python` is the environment that the log came from, or empty; only with one can fixes be
    /// applied.
    Explanation explain(QIODevice& log, const Phrase& name, const QString& python) const;
    /// "-" is standard input.
    Explanation explainFile(const QString& path, const QString& python) const;

    /// The setup to describe is the one that is installed, but for what the user has named.
    ReportSubject reportSubjectFor(Request request, bool namesOps) const;
    SetupReport report(const ReportSubject& subject) const;
    /// Without the names of this machine and its user, and without tokens and passwords.
    SetupReport redacted(const SetupReport& report) const;

    /// With a `spec`, of that package alone.
    Rollback rollbackFor(const QString& python, const QString& project = {},
                         const QString& spec = {}) const;
    /// An empty `folder` is the current project, and an empty `spec` the default package.
    PinRemoval pinRemovalFor(const QString& folder, const QString& spec) const;
    /// Only VS Code needs `project`.
    IdeChange ideChangeFor(Ide ide, bool wanted, const QString& project) const;

    /// What its requirements add or replace, with all that they depend on. Asks the package index.
    Phrases resolvedChangesOf(const Plan& plan) const;

    // Single steps that the user has agreed to. Each refuses what has changed since it was shown.

    /// Failures come back in the result.
    JobResult run(const Plan& plan) const;
    void apply(const Rollback& rollback) const;
    void apply(const PinRemoval& removal) const;
    static void apply(const IdeChange& change);

    // Those steps in a row, with the user asked in between.

    /// Returns the request to go on with, or nothing if no fix was applied.
    std::optional<Request> fixOne(const Findings& findings, const Situation& situation,
                                  FixChooser& chooser, bool isNeeded = true) const;
    /// Asks where the ops will run, if nothing says so.
    Assessment settleTarget(Assessment assessment, User& user) const;
    /// Judges again after each fix, until none is left or wanted.
    Assessment mend(Assessment assessment, FixChooser& chooser) const;
    /// Mends, reviews and runs, and goes round again after a failure that has a fix. Nothing if
    /// `assessment`, which is kept up to date, cannot be made ready.
    std::optional<JobResult> carryOut(Assessment& assessment, User& user) const;
    /// Repeats `step`, which shows a change and makes it, until nothing has changed in between.
    static void whileChanging(User& user, const std::function<void()>& step);

    // Opwright's own files.

    /// The jobs that have ended, the newest first. Reads only files.
    QList<JobRecord> history() const;
    static Preferences preferences();
    static void savePreference(const QString& name, const QString& value);
    /// For an IDE's problems to lead to. Returns the file, which the next call writes anew.
    static QString saveNotes(const QString& text);
    CacheUsage cacheUsage() const;
    /// Returns the bytes freed.
    qint64 clearCache() const;

private:
    Context newContext() const;
    void noteChecking(const Phrase& title) const;
    Assessment assessForCommands(Request request, const Context& context) const;
    /// Adds the requirements that compile against torch to the request's packages.
    Assessment assessWithExtensions(Request request, const Context& context) const;
    Assessment assessSetup(const Request& request, const Context& context) const;
    /// `foreseen` is the environment and the machine, where a setup has foreseen them.
    Assessment assessPackages(Request request, const Context& context,
                              const Situation* foreseen = nullptr) const;
    PackageFinder finder(const Context& context) const;
    /// The name of the installed package that a name, a path or an address stands for.
    QString installedNameFor(const QString& spec, const QString& python) const;
    /// Does the fix's work outside the plan; `Offer::appliedTo` does the rest.
    void apply(const Offer& offer, const Situation& situation, Elevation elevation) const;
    void recover(const Environment& environment, bool andRepeat) const;

    const CancelToken* m_cancel = &CancelToken::never();
    JobObserver m_observer;
    std::shared_ptr<ProbeResults> m_probed;
};

/// Throws Failure unless it is a folder.
void requireProject(const QString& project);

} // namespace opwright
