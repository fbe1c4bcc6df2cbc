#pragma once

#include "core/model/finding.h"
#include "core/model/package.h"
#include "core/store/scratch.h"

namespace opwright {

/// Plain text, or what protocol.phrase() makes.
Phrase phraseFrom(const QJsonValue& json);

/// A few words on how a program ended.
Phrase endingOf(const ProcessResult& result);

/// Keeps what imports write in that folder. A task ends without the clean-up that they register.
Command workingIn(const ScratchFolder& scratch, Command python);

struct TaskResult {
    QJsonObject answer; ///< The task's last message.
    ProcessResult process;

    bool succeeded() const { return process.succeeded() && !cause(); }
    /// Set when the task could name what went wrong.
    std::optional<Cause> cause() const;
    /// What it said about its result or its failure, or else how it ended.
    Phrase detail() const;
    /// Why the task failed: the cause that it named, or else `otherwise`, with its detail.
    Finding finding(Cause otherwise, const Facts& facts) const;
};

/// One of the modules in ops/python, running in the user's interpreter.
class PythonTask {
public:
    /// `python` gives the program, environment, folder and timeout. Other output goes to `sink`.

    PythonTask(const Command& python, const QString& task, const QJsonObject& request,
               const Context& context, LineSink sink = {});

    /// Nothing once the task has ended.
    std::optional<QJsonObject> nextMessage();
    void send(const QJsonObject& message);
    void setTimeout(int seconds) { m_child.setTimeout(seconds); }
    TaskResult finish();

private:
    ChildProcess m_child;
    LineSink m_sink;
    QJsonObject m_lastMessage;
};

/// For a task that only answers its one request.
inline TaskResult runTask(const Command& python, const QString& task, const QJsonObject& request,
                          const Context& context, const LineSink& sink = {})
{
    return PythonTask(python, task, request, context, sink).finish();
}

/// A task's request, with the name of the package and of its recipe's hooks.
QJsonObject about(const Package& package, QJsonObject request);
/// The folder that Opwright's Python is unpacked in. Throws WriteError.
QString pythonTasksFolder(const Host& host);

/// Changes whenever the embedded Python does.
QString pythonTasksFingerprint();

} // namespace opwright
