#pragma once

#include "failure.h"
#include "plan.h"

#include <functional>

#include <QJsonArray>

namespace opwright {

enum class OpState { Built, Ran, Loaded, Failed };

struct OpResult {
    QString name;
    OpState state = OpState::Failed;
    Phrase detail;
    Findings findings;
    QString package; ///< Set by JobResult::ops, and for an observer.

    bool hasFailed() const { return state == OpState::Failed; }
};

QString nameOf(OpState state);

QStringList namesOfFailed(const QList<OpResult>& ops);
/// What became of one package, with all that its build has shown.
struct PackageResult {
    Package package;
    Supply supply = Supply::Kept;
    Accelerator accelerator = Accelerator::Cpu;
    Facts fixFacts; ///< The package's findings gain these.
    QString wheel;
    QString pinnedWheel; ///< The copy that the project keeps, or the address that it names.
    QList<OpResult> ops;
    Findings findings;          ///< The findings that belong to no single op.
    Phrases cures;              ///< The corrections that the build turned out to need.
    QString patch;              ///< The file that has those corrections.
    QJsonArray compileCommands; ///< For an editable install.
    bool hasFailed = false;     ///< The job has given the whole package up.
    WheelSearch search;

    /// The ops that have not failed, and that load none which has.
    QStringList survivors() const;
};

struct JobResult {
    Status status = Status::Failed;
    QList<PackageResult> packages; ///< In the plan's order.
    Findings findings;             ///< The findings that belong to no single package.
    bool createdEnvironment = false;
    bool installed = false;
    bool rolledBack = false; ///< New packages were in place, and have been taken out again.
    /// The wheels or the install stand, even if some ops or packages are left out.
    bool delivered = false;
    QString logFile;
    bool isOfSetup = false;

    QList<OpResult> ops() const;
    Phrases cures() const;
    /// The ops' own, then the packages', then the others, each once.
    Findings allFindings() const;
    /// What another try starts from: the same request, in the environment that the job may have
    /// made.
    Situation situationAfter(const Plan& plan) const;
};

struct Diagnosis {
    Findings findings; ///< The likeliest root cause first; warnings and notes last.
    Facts facts;       ///< What the log says about the machine that it came from.
    int lines = 0;
};

struct Explanation {
    Diagnosis diagnosis;
    Situation situation; ///< What its fixes would be applied to.
};

struct CacheUsage {
    QString folder;
    qint64 limit = 0;
    qint64 bytes = 0;
    QMap<QString, qint64> bytesBySection;
};

/// What a report is made from. Without an assessment, it is about the machine alone.
struct ReportSubject {
    std::optional<Assessment> assessment;
    Findings problems; ///< Why there is no assessment.
    /// The job that just ran. Without one, the installed ops are run for the report.
    std::optional<JobResult> job;
    QString log; ///< The log of the error that the user is reporting.
};

constexpr int reportFormat = 1;

struct SetupReport {
    QJsonObject data;            ///< Every form of the report is made from it: see docs/json.md.
    QMap<QString, QString> logs; ///< The logs' text by file name.
};

/// What the user has chosen in the wizard's settings. Empty follows the system.
struct Preferences {
    QString language;
    QString theme;         ///< "light" or "dark".
    Findings problems;     ///< Why the file was passed over.
    QString languageInUse; ///< OPWRIGHT_LANGUAGE overrides the choice.
    int jobs = 0;          ///< With 0, Opwright chooses.
    QStringList wheelPlaces;
};

/// What a file or folder that a user hands over is likely to be.
enum class PathMeaning { Environment, Project, Package, Wheel, Configuration, Log };

struct OpProgress {
    QString package;
    QString op;
    double fraction = 0;
    int secondsLeft = -1; ///< Negative if that is unknown.
    QString currentFile;  ///< The name of a file that a compiler has now; empty if there is none.
    int files = 0;        ///< 0 until the build has named them, which the stock engine never does.
    int filesDone = 0;
    int filesCached = 0; ///< Among those that are done.

    bool operator==(const OpProgress&) const = default;
};

struct CompileProgress {
    double fraction = 0;
    int secondsLeft = -1; ///< Negative if that is unknown.
    /// Where only a build can name a package's modules, they take the place of its one op.
    QList<OpProgress> ops;
};

/// How a front end follows a job. Called from the job's threads, one call at a time.
struct JobObserver {
    std::function<void(const Phrase& title)> stageStarted;
    std::function<void(const QString& op, const QString& line)> logged;
    std::function<void(const CompileProgress&)> progressed;
    std::function<void(const OpResult&)> opChanged;
    std::function<void(const Phrase& title)>
        checking; ///< A step of an assessment, outside any job.
    /// What has arrived of a fix's or a compiler's download. `total` is 0 while that is unknown.
    std::function<void(qint64 bytes, qint64 total)> downloaded;
    /// The verdict on one package of an assessment, before any tool has been tried.
    std::function<void(const Assessment&)> foreseen;
    /// The plan that the job goes on with, once a wheel has been judged or has given way.
    std::function<void(const Plan&)> planned;
};

/// "[op] line", or the line alone if it concerns no op.
inline QString logLineOf(const QString& op, const QString& line)
{
    return op.isEmpty() ? line : '[' + op + "] " + line;
}

} // namespace opwright
