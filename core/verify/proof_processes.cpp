#include "proof_processes.h"

#include "core/base/json_values.h"
#include "core/base/parallel.h"
#include "core/diagnosis/diagnosis.h"
#include "core/rules/rules.h"
#include "core/runtime/python_task.h"
#include "core/runtime/storage.h"

#include <list>

namespace opwright {
namespace {

// Each process takes its own CUDA context, and the GPU may be in use.
constexpr int mostAtOnce = 6;

/// A Python that imports what it can, and then waits to be told that the ops are in place.
class WaitingProcess {
public:
    WaitingProcess(const Command& python, const QString& task, const QJsonObject& request,
                   JobContext& context)
        : m_scratch(context), m_task(inScratch(python), task, request, context,
                                     context.recordSink(request["op"].toString()))
    {
        m_task.nextMessage();
    }

    /// Returns when it has begun.
    PythonTask& begin()
    {
        m_task.send({});
        m_task.nextMessage();
        return m_task;
    }

private:
    Command inScratch(Command python) const
    {
        python.directory = m_scratch.path();
        python.environment.insert("TORCH_EXTENSIONS_DIR", m_scratch.path("jit"));
        python.environment.insert("TRITON_CACHE_DIR", m_scratch.path("triton"));
        return python;
    }

    ScratchFolder m_scratch;
    PythonTask m_task;
};

OpResult reported(const QString& op, const TaskResult& task, const QString& python,
                  JobContext& context)
{
    OpResult result{op};
    if (task.succeeded() && task.answer.contains("state")) {
        result.state = task.answer["state"] == "ran" ? OpState::Ran : OpState::Loaded;
        result.detail = task.detail();
    } else {
        const Finding general =
            task.finding(Cause::OpRunFailed, fact::op(op) + fact::python(python));
        if (task.cause() == Cause::OpLoadFailed || task.cause() == Cause::OpRunFailed)
            result.findings =
                withFacts(recognise(task.process.output, context.package), general.facts);
        if (result.findings.isEmpty())
            result.findings << general;
    }
    context.report(result);
    return result;
}

TaskResult resultOfFork(const QJsonObject& message)
{
    using End = ProcessResult::End;
    const End end = message["timed_out"].toBool() ? End::TimedOut
                    : message["crashed"].toBool() ? End::Crashed
                                                  : End::Exited;
    return {message["answer"].toObject(),
            {end, message["code"].toInt(), message["output"].toString()}};
}

} // namespace

QList<OpResult> runProofs(const QString& task, const QList<QJsonObject>& requests, Command python,
                          const Machine& machine, JobContext& context,
                          const std::function<void()>& whenStarted)
{
    const int atOnce = std::min(mostAtOnce, jobsFor(machine.resources));
    const QStringList ops =
        mapped(requests, [](const QJsonObject& each) { return each["op"].toString(); });
    QMap<QString, OpResult> results;
    const auto resultOf = [&](const QString& op, const TaskResult& outcome) {
        return reported(op, outcome, python.program, context);
    };
    if (!platform::isWindows() && requests.size() > 1) {
        python.timeoutSeconds = secondsPerProof * static_cast<int>(requests.size() / atOnce + 2);
        WaitingProcess parent(python, "verify_forked",
                              {{"task", task},
                               {"proofs", arrayOf(requests)},
                               {"at_once", atOnce},
                               {"seconds", secondsPerProof}},
                              context);
        whenStarted();
        PythonTask& forks = parent.begin();
        while (const auto message = forks.nextMessage()) {
            const QString op = ops.value(message->value("index").toInt(-1));
            const TaskResult outcome = resultOfFork(*message);
            for (const QString& line : outcome.process.output.split('\n', Qt::SkipEmptyParts))
                context.record(line, op);
            if (!op.isEmpty())
                results[op] = resultOf(op, outcome);
        }
        forks.finish();
    } else {
        // Without fork, the first round at least need not wait for torch.
        python.timeoutSeconds = 2 * secondsPerProof;
        std::list<WaitingProcess> first;
        for (const QJsonObject& request : requests.mid(0, atOnce))
            first.emplace_back(python, task, request, context);
        whenStarted();
        std::vector<PythonTask*> begun;
        for (WaitingProcess& process : first)
            begun.push_back(&process.begin());
        for (qsizetype index = 0; PythonTask * each : begun) {
            const QString& op = ops[index++];
            results[op] = resultOf(op, each->finish());
        }
    }

    python.timeoutSeconds = secondsPerProof;
    return mapInParallel(requests, atOnce, [&](const QJsonObject& request) {
        const QString op = request["op"].toString();
        return results.contains(op)
                   ? results.value(op)
                   : resultOf(op, WaitingProcess(python, task, request, context).begin().finish());
    });
}

} // namespace opwright
