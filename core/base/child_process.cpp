#include "child_process.h"

#include "text.h"

namespace opwright {

QString posixCommandLine(QStringList words)
{
    return '\'' + words.replaceInStrings("'", "'\\''").join("' '") + '\'';
}

ChildProcess::ChildProcess(const Command& command, const CancelToken& cancel) : m_cancel(cancel)
{
    setTimeout(command.timeoutSeconds);
    cancel.throwIfCancelled();
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setProcessEnvironment(command.environment.toProcessEnvironment());
    m_process.setWorkingDirectory(command.directory);
    if (!command.keepsTerminal)
        m_tree.prepare(m_process);
    m_process.start(command.program, command.arguments);
    if (m_process.waitForStarted())
        m_tree.adopt(m_process);
    else
        m_outcome.end = ProcessResult::End::NotStarted;
}

ChildProcess::~ChildProcess()
{
    stop();
}

void ChildProcess::stop()
{
    if (m_process.state() == QProcess::NotRunning)
        return;
    m_tree.stop();
    m_process.waitForFinished();
}

std::optional<QString> ChildProcess::nextLine()
{
    if (m_outcome.end == ProcessResult::End::NotStarted)
        return std::nullopt;
    while (true) {
        m_cancel.throwIfCancelled();
        if (m_deadline.hasExpired() && m_process.state() != QProcess::NotRunning) {
            m_outcome.end = ProcessResult::End::TimedOut;
            stop();
        }
        if (m_process.canReadLine() || m_process.state() == QProcess::NotRunning)
            break;
        if (!m_process.waitForReadyRead(100) && m_whileWaiting)
            m_whileWaiting();
    }
    if (m_process.bytesAvailable() == 0)
        return std::nullopt;
    QString line = withoutCredentials(platform::decodeOutput(m_process.readLine()));
    while (line.endsWith('\n') || line.endsWith('\r'))
        line.chop(1);
    m_outcome.output += line + '\n';
    return line;
}

void ChildProcess::send(const QByteArray& input)
{
    if (m_process.state() == QProcess::Running)
        m_process.write(input);
}

void ChildProcess::closeInput()
{
    m_process.closeWriteChannel();
}

void ChildProcess::setTimeout(int seconds)
{
    m_deadline.setRemainingTime(seconds > 0 ? seconds * 1000LL : -1);
}

void ChildProcess::whileWaiting(std::function<void()> handler)
{
    m_whileWaiting = std::move(handler);
}

ProcessResult ChildProcess::finish()
{
    while (nextLine()) {
    }
    m_outcome.code = m_process.exitCode();
    if (m_outcome.end == ProcessResult::End::Exited &&
        m_process.exitStatus() == QProcess::CrashExit) {
        m_outcome.end = ProcessResult::End::Crashed;
        m_tree.stop();
    }
    return m_outcome;
}

ProcessResult runProgram(const Command& command, const CancelToken& cancel, const LineSink& sink)
{
    ChildProcess child(command, cancel);
    child.closeInput();
    while (const auto line = child.nextLine()) {
        if (sink)
            sink(*line);
    }
    return child.finish();
}

} // namespace opwright
