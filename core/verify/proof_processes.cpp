#include "proof_processes.h"

#include "core/base/json_values.h"
#include "core/base/parallel.h"
#include "core/diagnosis/diagnosis.h"
#include "core/rules/planning.h"

namespace opwright {
namespace {

// Each process takes its own CUDA context, and the GPU may be in use.
constexpr int mostAtOnce = 6;

TaskResult outcomeOfFork(const QJsonObject& message)
{
    using End = ProcessResult::End;
    const End end = message["timed_out"].toBool() ? End::TimedOut
                    : message["crashed"].toBool() ? End::Crashed
                                                  : End::Exited;
    return {message["answer"].toObject(),
            {end, message["code"].toInt(), message["output"].toString()}};
}

} // namespace

ProofProcesses::Waiting::Waiting(const QString& task, const ProofProcesses& owner)
    : scratch(owner.m_context),
      process(workingIn(scratch, owner.m_python), task, owner.m_shared, owner.m_context,
              [this, &owner](const QString& line) { owner.m_context.record(line, op); })
{
    // Until it has its request, which is written only while we wait.
    process.nextMessage();
}

bool ProofProcesses::Waiting::begin(const QJsonObject& request, int seconds)
{
    op = request["op"].toString();
    process.setTimeout(seconds);
    process.send(request);
    return process.nextMessage().value_or(QJsonObject()).contains("proving");
}

ProofProcesses::ProofProcesses(Package package, QJsonObject shared, Command python,
                               qsizetype expected, const Machine& machine, JobContext& context)
    : m_package(std::move(package)), m_shared(about(m_package, std::move(shared))),
      m_python(std::move(python)), m_context(context),
      m_atOnce(std::min(mostAtOnce, jobsFor(machine.resources))),
      m_forks(!platform::isWindows() && (expected > 1 || !m_package.recipe.knowsSetup))
{
    m_python.timeoutSeconds = proofTimeoutSeconds;
    for (qsizetype count = m_forks ? 1 : std::min<qsizetype>(expected, m_atOnce); count > 0;
         --count)
        m_waiting.emplace_back(m_forks ? "verify_forked" : "verify", *this);
}

QList<OpResult> ProofProcesses::run(const QList<QJsonObject>& requests, const QJsonObject& import)
{
    m_shared["is_in_place"] = true;
    QMap<QString, OpResult> results;
    if (m_forks) {
        runForked(requests, import, results);
    } else {
        qsizetype next = 0;
        m_waiting.remove_if([&](Waiting& each) {
            return next == requests.size() || !each.begin(requests[next++], proofTimeoutSeconds);
        });
        for (Waiting& each : m_waiting)
            results[each.op] = reported(each.op, each.process.finish());
    }
    return mapInParallel(requests, m_atOnce, [&](const QJsonObject& request) {
        if (const QString op = request["op"].toString(); results.contains(op))
            return results.value(op);
        Waiting fresh("verify", *this);
        fresh.begin(request, proofTimeoutSeconds);
        return reported(fresh.op, fresh.process.finish());
    });
}

/// Leaves out the ops that it did not get to.
void ProofProcesses::runForked(QList<QJsonObject> requests, const QJsonObject& import,
                               QMap<QString, OpResult>& results)
{
    if (!import.isEmpty())
        requests << QJsonObject{{"import", import}};
    Waiting& parent = m_waiting.front();
    const int rounds = static_cast<int>(requests.size()) / m_atOnce + 1;
    parent.begin(
        {{"proofs", arrayOf(requests)}, {"at_once", m_atOnce}, {"seconds", proofTimeoutSeconds}},
        proofTimeoutSeconds * (rounds + 1));
    while (const auto message = parent.process.nextMessage()) {
        const QJsonObject request = requests.value(message->value("index").toInt(-1));
        const QString op = request["op"].toString();
        const TaskResult outcome = outcomeOfFork(*message);
        if (request.contains("import")) {
            m_hasImported = outcome.succeeded() && outcome.answer["found"].toBool();
            if (!m_hasImported)
                continue;
        }
        for (const QString& line : outcome.process.output.split('\n', Qt::SkipEmptyParts))
            m_context.record(line, op);
        if (!op.isEmpty())
            results[op] = reported(op, outcome);
    }
    parent.process.finish();
}

OpResult ProofProcesses::reported(const QString& op, const TaskResult& outcome) const
{
    OpResult result{op};
    if (outcome.succeeded() && outcome.answer.contains("state")) {
        result.state = outcome.answer["state"] == "ran" ? OpState::Ran : OpState::Loaded;
        result.detail = outcome.detail();
    } else {
        const Finding general =
            outcome.finding(Cause::OpRunFailed, fact::op(op) + fact::python(m_python.program));
        if (outcome.cause() == Cause::OpLoadFailed || outcome.cause() == Cause::OpRunFailed)
            result.findings =
                withFacts(recognise(outcome.process.output, m_package), general.facts);
        if (result.findings.isEmpty())
            result.findings << general;
    }
    m_context.report(m_package.name, result);
    return result;
}

} // namespace opwright
