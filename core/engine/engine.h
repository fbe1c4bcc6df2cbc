#pragma once

#include "core/model/results.h"
#include "user.h"

#include <memory>

namespace opwright {

struct Context;
class Memory;

/// All that the front ends can ask for. Its functions block, may be called from any thread, and
/// throw what `currentFailure` explains. Copies share what they have learnt.
class Engine {
public:
    Engine();

    /// A copy whose work `cancel` stops, and `observer` follows.
    Engine with(const CancelToken& cancel, JobObserver observer = {}) const;

    const Package& package() const;
    /// The same findings, with commands for the user's own shell.
    Findings forThisHost(const Findings& findings) const;
    static QList<Fix> fixesFor(const Finding& finding);
    /// The best fix of each error among those that need no administrator and leave out no op.
    static QList<Offer> fixesForAll(const Findings& findings);
    static Plan planFor(const Assessment& assessment);

    // Looking. These change nothing outside Opwright's own folders, and need no network.

    /// In the order in which users are shown them. `onFound` sees each as soon as its files are
    /// read, and again if the machine's GPUs then show it to be stale.
    QList<Interpreter>
    environments(const QString& project,
                 const std::function<void(const Interpreter&)>& onFound = {}) const;
    Inventory scan(const QString& project) const;
    static PathMeaning meaningOf(const QString& path);
    /// Sets the project, its interpreter unless one is chosen, and its one configuration unless ops
    /// are. Runs nothing. Returns what the user should know about it.
    Findings chooseForProject(Choices& choices, const QString& project, bool withConfig) const;
    /// Likewise for the current folder's project, but an activated environment comes first.
    Findings chooseDefaultTarget(Choices& choices, bool withConfig) const;
    /// The folder of the one that the current folder lies in; empty if there is none.
    static QString currentProject();
    /// Chooses the ops that the file loads, once it has been read.
    void chooseConfig(Choices& choices, const QString& path) const;
    /// What repeats an environment's interrupted job, or else the installed build, whoever made
    /// that. What `given` chooses comes first; its method only if `methodIsGiven`.
    Choices choicesToRebuild(Choices given, bool methodIsGiven) const;
    /// What builds `given`'s ops beside the installed ones, in the way that those were built.
    Choices choicesToAdd(Choices given, bool methodIsGiven) const;
    /// What the task starts from, before the user has answered anything.
    Choices choicesFor(Task task, Choices given, Findings& aboutProject) const;

    /// Judges every op. A choice that changes no tool starts no process, as the engine remembers
    /// what it has found until it changes something itself, or is told to `forget`.
    Assessment assess(const Choices& choices) const;
    void forget() const;
    /// Builds and runs the canary. A failure turns the ops that it concerns from ready to fixable.
    OpResult testToolchain(Assessment& assessment) const;
    /// Proves the ops that are installed; all the prebuilt ones if `ops` is empty. Failures come
    /// back in the result.
    JobResult verify(const QString& python, const QStringList& ops,
                     const QString& packageSpec = {}) const;
    /// Proves every package that has code compiled against torch.
    JobResult verifyAll(const QString& python) const;

    /// `python` is the environment that the log came from, or empty; only with one can fixes be
    /// applied.
    Explanation explain(QIODevice& log, const Phrase& name, const QString& python) const;
    /// "-" is standard input.
    Explanation explainFile(const QString& path, const QString& python) const;

    /// The setup to describe is the one that is installed, but for what the user has named.
    ReportSubject reportSubjectFor(Choices choices, bool namesOps) const;
    SetupReport report(const ReportSubject& subject) const;
    /// Without the names of this machine and its user, and without tokens and passwords.
    SetupReport redacted(const SetupReport& report) const;

    Rollback rollbackFor(const QString& python, const QString& project = {}) const;
    /// Only VS Code needs `project`.
    IdeChange ideChangeFor(Ide ide, bool wanted, const QString& project) const;

    /// What its requirements add or replace, with all that they depend on. Asks the package index.
    Phrases resolvedChangesOf(const Plan& plan) const;

    // Single steps that the user has agreed to. Each refuses what has changed since it was shown.

    /// Does the fix's work outside the plan; `Offer::appliedTo` does the rest.
    void apply(const Offer& offer, const Situation& situation, Elevation elevation) const;
    /// One after another, but none that an earlier one has made needless. Returns those applied.
    QList<Offer> applyAll(const QList<Offer>& offers, Situation situation,
                          Elevation elevation) const;
    /// Failures come back in the result.
    JobResult run(const Plan& plan) const;
    void apply(const Rollback& rollback) const;
    static void apply(const IdeChange& change);

    // The same steps in a row, with the user asked in between.

    /// Returns the choices to go on with, or nothing if no fix was applied. `ops` are those chosen.
    std::optional<Choices> fixOne(const Findings& findings, const Situation& situation,
                                  const QStringList& ops, User& user, bool isNeeded = true) const;
    /// Asks where the ops will run, if nothing says so.
    Assessment settleTarget(Assessment assessment, User& user) const;
    /// Judges again after each fix, until none is left or wanted.
    Assessment mend(Assessment assessment, User& user) const;
    /// Mends, reviews and runs, and goes round again after a failure that has a fix. Nothing if
    /// `assessment`, which is kept up to date, cannot be made ready.
    std::optional<JobResult> carryOut(Assessment& assessment, User& user) const;
    /// Repeats `step`, which shows a change and makes it, until nothing has changed in between.
    static void whileChanging(User& user, const std::function<void()>& step);

    // Opwright's own files.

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
    /// A copy whose work concerns that package.
    Engine about(const Package& other) const;
    /// The one that the choices name, with its source fetched and read. They are adjusted to it.
    Package packageFor(Choices& choices) const;
    /// The installed one that a name, a path or an address stands for.
    Package installedPackageFor(const QString& spec, const QString& python) const;
    Assessment assessPackage(const Choices& choices) const;
    Choices choicesToRepeat(Choices given, bool methodIsGiven) const;
    void recover(const Environment& environment, bool andRepeat) const;

    const CancelToken* m_cancel = &CancelToken::never();
    JobObserver m_observer;
    std::shared_ptr<Memory> m_memory;
    std::shared_ptr<const Package> m_package; ///< Null for the default one.
};

/// Throws Failure unless it is a folder.
void requireProject(const QString& project);

} // namespace opwright
