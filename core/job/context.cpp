#include "context.h"

#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/diagnosis/failure.h"

#include <QDateTime>

namespace opwright {

QString nameOf(OpState state)
{
    switch (state) {
    case OpState::Built:
        return "built";
    case OpState::Ran:
        return "ran";
    case OpState::Loaded:
        return "loaded";
    case OpState::Failed:
        break;
    }
    return "failed";
}

QString logLineOf(const QString& op, const QString& line)
{
    return op.isEmpty() ? line : '[' + op + "] " + line;
}

JobContext::JobContext(JobObserver observer, const CancelToken& cancel)
    : m_observer(std::move(observer)), m_cancel(cancel)
{
    makeFolder(dataPath("logs"));
    const QString stem =
        dataPath("logs/" + QDateTime::currentDateTime().toString("yyyy-MM-dd-hhmmss"));
    for (int number = 1; !m_file.isOpen(); ++number) {
        m_file.setFileName(stem + (number > 1 ? '-' + QString::number(number) : QString()) +
                           ".log");
        if (!m_file.open(QIODevice::NewOnly | QIODevice::Unbuffered) && !m_file.exists())
            throw writeFailure(dataPath("logs"));
    }
    m_clock.start();
    record("Opwright " OPWRIGHT_VERSION);
}

void JobContext::startStage(const QString& title)
{
    const QMutexLocker lock(&m_mutex);
    record("== " + title +
           QString(" (at %1 s)").arg(static_cast<double>(m_clock.elapsed()) / 1000, 0, 'f', 1));
    if (m_observer.stageStarted)
        m_observer.stageStarted(title);
}

void JobContext::log(const QString& line, const QString& op)
{
    const QMutexLocker lock(&m_mutex);
    record(line, op);
    if (m_observer.logged)
        m_observer.logged(op, line);
}

void JobContext::record(const QString& line, const QString& op)
{
    const QMutexLocker lock(&m_mutex);
    m_file.write(logLineOf(op, m_secrets.hiddenIn(line)).toUtf8() + '\n');
}

void JobContext::report(const CompileProgress& progress)
{
    const QMutexLocker lock(&m_mutex);
    if (m_observer.progressed)
        m_observer.progressed(progress);
}

void JobContext::report(const OpResult& result)
{
    const QMutexLocker lock(&m_mutex);
    record((nameOf(result.state) + ' ' + result.detail).trimmed(), result.name);
    if (m_observer.opChanged)
        m_observer.opChanged(result);
}

LineSink JobContext::sink(const QString& op)
{
    return [this, op](const QString& line) { log(line, op); };
}

Outcome JobContext::run(const Command& command)
{
    record("$ " + commandLine(QStringList{command.program} + command.arguments));
    return runProgram(command, m_cancel, sink());
}

} // namespace opwright
