#include "child_process.h"

#include "core/common/text.h"

namespace opwright {

QString commandLine(const QStringList& words)
{
    QStringList quoted;
    for (const QString& word : words)
        quoted << platform::quoteForShell(word);
    return quoted.join(' ');
}

QString posixCommandLine(QStringList words)
{
    return '\'' + words.replaceInStrings("'", "'\\''").join("' '") + '\'';
}

QString Outcome::describe() const
{
    switch (end) {
    case End::NotStarted:
        return Text::tr("it could not be started");
    case End::TimedOut:
        return Text::tr("it did not answer in time");
    case End::Crashed:
        return Text::tr("it was ended by signal %1").arg(code);
    case End::Exited:
        break;
    }
    const QString last = lastLine(output).left(300);
    return last.isEmpty() ? Text::tr("it ended with status %1 and no message").arg(code) : last;
}

ChildProcess::ChildProcess(const Command& command, const CancelToken& cancel)
    : m_cancel(cancel),
      m_deadline(command.timeoutSeconds > 0 ? QDeadlineTimer(command.timeoutSeconds * 1000LL)
                                            : QDeadlineTimer(QDeadlineTimer::Forever))
{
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
        m_outcome.end = Outcome::End::NotStarted;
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
    if (m_outcome.end == Outcome::End::NotStarted)
        return std::nullopt;
    while (true) {
        m_cancel.throwIfCancelled();
        if (m_deadline.hasExpired() && m_process.state() != QProcess::NotRunning) {
            m_outcome.end = Outcome::End::TimedOut;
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

void ChildProcess::whileWaiting(std::function<void()> handler)
{
    m_whileWaiting = std::move(handler);
}

Outcome ChildProcess::finish()
{
    while (nextLine()) {
    }
    m_outcome.code = m_process.exitCode();
    if (m_outcome.end == Outcome::End::Exited && m_process.exitStatus() == QProcess::CrashExit) {
        m_outcome.end = Outcome::End::Crashed;
        m_tree.stop();
    }
    return m_outcome;
}

Outcome runProgram(const Command& command, const CancelToken& cancel, const LineSink& sink)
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
