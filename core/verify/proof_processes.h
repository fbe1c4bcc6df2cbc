#pragma once

#include "core/job/job_context.h"
#include "core/python/python_task.h"

#include <list>

namespace opwright {

constexpr int proofTimeoutSeconds = 600;

/// Runs the proof once for each op, each time in a process of its own. Where it can, it forks
/// them from one that has done the imports. Elsewhere, the first round's import while they wait.
class ProofProcesses {
public:
    /// `shared` is the part of the requests that is known before the ops are in place.
    ProofProcesses(Package package, QJsonObject shared, Command python, qsizetype expected,
                   const Machine& machine, JobContext& context);

    /// Can be called once, and reports each op as it ends.
    QList<OpResult> run(const QList<QJsonObject>& requests);

private:
    class Waiting {
    public:
        Waiting(const QString& task, const ProofProcesses& owner);
        /// Returns when it has begun; false if it has ended instead.
        bool begin(const QJsonObject& request, int seconds);

        QString op;
        ScratchFolder scratch;
        PythonTask process;
    };

    void runForked(const QList<QJsonObject>& requests, QMap<QString, OpResult>& results);
    OpResult reported(const QString& op, const TaskResult& outcome) const;

    Package m_package;
    QJsonObject m_shared;
    Command m_python;
    JobContext& m_context;
    int m_atOnce;
    bool m_forks;
    std::list<Waiting> m_waiting;
};

} // namespace opwright
