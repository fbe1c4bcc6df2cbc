#include "job_context.h"

#include "core/base/shell.h"
#include "workers.h"

#include <QDateTime>
#include <QDir>

namespace opwright {
namespace {

QString logEndingFor(const QString& builtPython)
{
    return (builtPython.isEmpty() ? QString() : '-' + hashOf({builtPython}).left(8)) + ".log";
}

} // namespace

JobContext::JobContext(const Context& context, JobObserver observer, Wording wording,
                       const QString& builtPython)
    : Context(context), m_observer(std::move(observer)), m_wording(wording),
      m_workers(std::make_shared<Workers>())
{
    makeFolder(dataPath("logs"));
    const QString stem =
        dataPath("logs/" + QDateTime::currentDateTime().toString("yyyy-MM-dd-hhmmss"));
    for (int number = 1; !m_file.isOpen(); ++number) {
        m_file.setFileName(stem + (number > 1 ? '-' + QString::number(number) : QString()) +
                           logEndingFor(builtPython));
        if (!m_file.open(QIODevice::NewOnly | QIODevice::Unbuffered) && !m_file.exists())
            throw writeError(dataPath("logs"));
    }
    m_clock.start();
    record("Opwright " OPWRIGHT_VERSION);
}

void JobContext::recordHeading(const QString& title)
{
    record("== " + title +
           QString(" (at %1 s)").arg(static_cast<double>(m_clock.elapsed()) / 1000, 0, 'f', 1));
}

void JobContext::startStage(const Phrase& title)
{
    const QMutexLocker lock(&m_mutex);
    recordHeading(m_wording(title));
    if (m_observer.stageStarted)
        m_observer.stageStarted(title);
}

void JobContext::log(const Phrase& line, const QString& op)
{
    const QMutexLocker lock(&m_mutex);
    const QString text = m_wording(line);
    record(text, op);
    if (m_observer.logged)
        m_observer.logged(op, hidingSecrets(text));
}

void JobContext::record(const QString& line, const QString& op)
{
    const QMutexLocker lock(&m_mutex);
    m_file.write(logLineOf(op, m_secrets.hiddenIn(line)).toUtf8() + '\n');
    if (m_listener)
        m_listener(line);
}

void JobContext::expectCompiling(const QString& package, const QStringList& ops, int seconds)
{
    const QMutexLocker lock(&m_mutex);
    m_compiling[package] = {
        seconds, {.ops = mapped(ops, [](const QString& op) { return OpProgress{.op = op}; })}};
}

void JobContext::report(const QString& package, const CompileProgress& progress)
{
    const QMutexLocker lock(&m_mutex);
    m_compiling[package] = {m_compiling[package].seconds, progress, true};
    CompileProgress all;
    int weights = 0;
    int waiting = 0;
    for (const auto& [name, compiling] : m_compiling.asKeyValueRange()) {
        const auto& [seconds, each, hasBegun] = compiling;
        weights += seconds + 1;
        all.fraction += (seconds + 1) * each.fraction;
        // The packages that have begun run side by side, and the others follow them.
        all.secondsLeft = std::max(all.secondsLeft, each.secondsLeft);
        waiting += hasBegun ? 0 : seconds;
        for (OpProgress op : each.ops) {
            op.package = name;
            all.ops << op;
        }
    }
    all.fraction /= weights;
    all.secondsLeft += all.secondsLeft < 0 ? 0 : waiting;
    if (m_observer.progressed)
        m_observer.progressed(all);
}

void JobContext::report(const QString& package, OpResult result)
{
    result.package = package;
    const QMutexLocker lock(&m_mutex);
    record((nameOf(result.state) + ' ' + m_wording(result.detail)).trimmed(), result.name);
    if (m_observer.opChanged)
        m_observer.opChanged(result);
}

void JobContext::reportPlan(const Plan& plan)
{
    const QMutexLocker lock(&m_mutex);
    m_compiling.clear();
    if (m_observer.planned)
        m_observer.planned(plan);
}

void JobContext::reportDownload(qint64 bytes, qint64 total)
{
    const QMutexLocker lock(&m_mutex);
    if (m_observer.downloaded)
        m_observer.downloaded(bytes, total);
}

void JobContext::overhear(LineSink listener)
{
    const QMutexLocker lock(&m_mutex);
    m_listener = std::move(listener);
}

LineSink JobContext::logSink()
{
    return [this](const QString& line) { log(line); };
}

LineSink JobContext::recordSink(const QString& op)
{
    return [this, op](const QString& line) { record(line, op); };
}

ProcessResult JobContext::run(const Command& command)
{
    record("$ " + commandLine(QStringList{command.program} + command.arguments));
    return runProgram(command, cancel, logSink());
}

QSemaphoreReleaser JobContext::takeCores(double share)
{
    while (true) {
        cancel.throwIfCancelled();
        if (QSemaphoreReleaser cores = tryTakeCores(share, 100); cores.semaphore())
            return cores;
    }
}

QSemaphoreReleaser JobContext::tryTakeCores(double share, int milliseconds)
{
    const int count = static_cast<int>(share * allCores);
    return m_cores.tryAcquire(count, milliseconds) ? QSemaphoreReleaser(m_cores, count)
                                                   : QSemaphoreReleaser();
}

QStringList logsOfBuilds(const Host& host, const QString& python)
{
    const QDir folder(host.dataPath("logs"));
    return mapped(folder.entryInfoList({'*' + logEndingFor(python)}, QDir::Files, QDir::Time),
                  &QFileInfo::filePath);
}

} // namespace opwright
