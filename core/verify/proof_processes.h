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

    /// Can be called once, and reports each op as it ends. Where it forks, one more fork does what
    /// `import` asks of the task import_package, unless that is empty.
    QList<OpResult> run(const QList<QJsonObject>& requests, const QJsonObject& import);
    bool forks() const { return m_forks; }
    /// Whether that fork has found the package and imported it.
    bool hasImported() const { return m_hasImported; }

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

    void runForked(QList<QJsonObject> requests, const QJsonObject& import,
                   QMap<QString, OpResult>& results);
    OpResult reported(const QString& op, const TaskResult& outcome) const;

    Package m_package;
    QJsonObject m_shared;
    Command m_python;
    JobContext& m_context;
    int m_atOnce;
    bool m_forks;
    bool m_hasImported = false;
    std::list<Waiting> m_waiting;
};

} // namespace opwright
