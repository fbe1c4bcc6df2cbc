#pragma once

#include "core/common/secrets.h"
#include "core/diagnosis/finding.h"
#include "core/process/child_process.h"

#include <QElapsedTimer>
#include <QFile>
#include <QMap>
#include <QMutex>

namespace opwright {

enum class OpState { Built, Ran, Loaded, Failed };

struct OpResult {
    QString name;
    OpState state = OpState::Failed;
    QString detail;
    Findings findings;
};

QString nameOf(OpState state);
/// "[op] line", or the line alone if it concerns no op.
QString logLineOf(const QString& op, const QString& line);

struct CompileProgress {
    double fraction = 0;
    int secondsLeft = -1; ///< Negative until something has been timed.
    QMap<QString, double> fractionByOp;
    QMap<QString, int> secondsLeftByOp;
};

/// How a front end follows a job. Called from the job's threads, one call at a time.
struct JobObserver {
    std::function<void(const QString& title)> stageStarted;
    std::function<void(const QString& op, const QString& line)> logged;
    std::function<void(const CompileProgress&)> progressed;
    std::function<void(const OpResult&)> opChanged;
};

/// What every step of a job shares: the log, the observer and the way to cancel.
class JobContext {
public:
    /// Starts a new log file. Throws Failure.
    JobContext(JobObserver observer, const CancelToken& cancel);

    const CancelToken& cancel() const { return m_cancel; }
    QString logFile() const { return m_file.fileName(); }

    void startStage(const QString& title);
    void log(const QString& line, const QString& op = {});
    /// To the file only.
    void record(const QString& line, const QString& op = {});
    void report(const CompileProgress& progress);
    void report(const OpResult& result);

    LineSink sink(const QString& op = {});
    Outcome run(const Command& command);

private:
    JobObserver m_observer;
    const CancelToken& m_cancel;
    Secrets m_secrets = Secrets::known(); ///< A later report may be made in a shell without them.
    QFile m_file;
    QElapsedTimer m_clock;
    QRecursiveMutex m_mutex;
};

} // namespace opwright
