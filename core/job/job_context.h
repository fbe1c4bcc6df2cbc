#pragma once

#include "core/model/results.h"
#include "secrets.h"

#include <QElapsedTimer>
#include <QFile>
#include <QRecursiveMutex>
#include <QSemaphore>

namespace opwright {

class Workers;

/// A context whose work is logged, and followed by an observer.
class JobContext : public Context {
public:
    /// Puts a phrase into the user's language.
    using Wording = QString (*)(const Phrase&);

    /// Starts a new log file, which `logsOfBuilds` finds if `builtPython` is given.
    JobContext(const Context& context, JobObserver observer, Wording wording,
               const QString& builtPython = {});

    QString logFile() const { return m_file.fileName(); }

    /// With marks in place of the known secrets.
    QString hidingSecrets(const QString& text) const { return m_secrets.hiddenIn(text); }

    void startStage(const Phrase& title);
    void log(const Phrase& line, const QString& op = {});
    /// To the file only.
    void record(const QString& line, const QString& op = {});
    /// Records a heading, with the time since the job began.
    void recordHeading(const QString& title);
    /// The observer gets the progress of all the packages together.
    void report(const QString& package, const CompileProgress& progress);
    /// Counts a package into the job's progress, with the seconds that its compiling is likely to
    /// take.
    void expectCompiling(const QString& package, const QStringList& ops, int seconds);
    void report(const QString& package, OpResult result);
    void reportDownload(qint64 bytes, qint64 total);
    void reportPlan(const Plan& plan);
    /// Has `listener` see each line of the log from now on, in place of an earlier one.
    void overhear(LineSink listener);

    LineSink logSink();
    LineSink recordSink(const QString& op = {});
    ProcessResult run(const Command& command);

    /// Waits for that share of the cores, which all the job's packages have together, and holds it
    /// for as long as the result lives.
    [[nodiscard]] QSemaphoreReleaser takeCores(double share);
    /// The result holds nothing if that share is not free now.
    [[nodiscard]] QSemaphoreReleaser tryTakeCores(double share, int milliseconds = 0);
    Workers& workers() { return *m_workers; }

private:
    struct Compiling {
        int seconds = 0;
        CompileProgress progress;
        bool hasBegun = false;
    };

    JobObserver m_observer;
    LineSink m_listener;
    Wording m_wording;
    /// A later report may be made in a shell without them.
    Secrets m_secrets = Secrets::known(*this);
    QFile m_file;
    QElapsedTimer m_clock;
    QRecursiveMutex m_mutex;
    QMap<QString, Compiling> m_compiling; ///< By package.
    static constexpr int allCores = 1 << 24;
    QSemaphore m_cores{allCores};
    std::shared_ptr<Workers> m_workers;
};

/// The logs of the builds for this interpreter, the newest first.
QStringList logsOfBuilds(const Host& host, const QString& python);

} // namespace opwright
