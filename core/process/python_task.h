#pragma once

#include "child_process.h"

#include <QJsonObject>

namespace opwright {

struct TaskResult {
    QJsonObject answer; ///< The task's last message.
    Outcome outcome;

    bool succeeded() const { return outcome.succeeded() && cause().isEmpty(); }
    /// Set when the task could name what went wrong.
    QString cause() const { return answer["error"].toString(); }
    QString detail() const
    {
        return cause().isEmpty() ? outcome.describe() : answer["detail"].toString();
    }
};

/// One of the modules in ops/python, running in the user's interpreter.
class PythonTask {
public:
    /// `python` gives the program, environment, folder and timeout. Other output goes to `sink`.
    PythonTask(const Command& python, const QString& task, const QJsonObject& request,
               const CancelToken& cancel, LineSink sink = {});

    /// Nothing once the task has ended.
    std::optional<QJsonObject> nextMessage();
    void send(const QJsonObject& message);
    TaskResult finish();

private:
    ChildProcess m_child;
    LineSink m_sink;
    QJsonObject m_lastMessage;
};

/// The user's variables without those that would steer Python, pip or DeepSpeed's build.
/// What pip needs to reach the user's index stays.
Variables cleanEnvironment();

/// Changes whenever the embedded Python does.
QString pythonTasksFingerprint();

} // namespace opwright
