#pragma once

#include "core/base/platform/platform.h"

#include <QDeadlineTimer>

#include <functional>
#include <optional>

namespace opwright {

using LineSink = std::function<void(const QString&)>;

struct Command {
    QString program;
    QStringList arguments;
    Variables environment = Variables::inherited();
    QString directory;
    int timeoutSeconds = 0;     ///< 0 waits for ever.
    bool keepsTerminal = false; ///< So that sudo can ask for a password. It then cannot be stopped.
};

/// For /bin/sh and Python's shlex, on any system.
QString posixCommandLine(QStringList words);

struct ProcessResult {
    enum class End { Exited, NotStarted, Crashed, TimedOut };
    End end = End::Exited;
    int code = 0;   ///< The exit status, or the signal after a crash.
    QString output; ///< Standard output and standard error, as they came.

    bool succeeded() const { return end == End::Exited && code == 0; }
};

/// A running program, driven from one thread. Destroying it stops it and all that it started.
class ChildProcess {
public:
    ChildProcess(const Command& command, const CancelToken& cancel);
    ~ChildProcess();
    Q_DISABLE_COPY_MOVE(ChildProcess)

    /// Waits for a line; nothing once the program has ended. Throws Cancelled.
    std::optional<QString> nextLine();
    void send(const QByteArray& input);
    void closeInput();
    /// Counts from now. 0 waits for ever.
    void setTimeout(int seconds);
    /// Called several times a second while nextLine waits.
    void whileWaiting(std::function<void()> handler);
    /// For a program that talks for hours: the result then has only what comes later.
    void forgetOutput() { m_outcome.output.clear(); }
    ProcessResult finish();
    /// 0 unless it is running.
    qint64 id() const { return m_process.processId(); }

private:
    void stop();

    platform::ProcessTree m_tree;
    QProcess m_process;
    const CancelToken& m_cancel;
    QDeadlineTimer m_deadline;
    std::function<void()> m_whileWaiting;
    ProcessResult m_outcome;
};

ProcessResult runProgram(const Command& command, const CancelToken& cancel,
                         const LineSink& sink = {});

} // namespace opwright
