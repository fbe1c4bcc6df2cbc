#include "verify.h"

#include "core/catalog/catalog.h"
#include "core/common/files.h"
#include "core/common/parallel.h"
#include "core/common/storage.h"
#include "core/common/text.h"
#include "core/compat/environment_rules.h"
#include "core/diagnosis/diagnose.h"
#include "core/plan/plan.h"
#include "core/process/python_task.h"

namespace opwright {
namespace {

constexpr int secondsPerOp = 600;
// Each process takes its own CUDA context, and the GPU may be in use.
constexpr int mostAtOnce = 6;

OpResult proveOp(const QString& op, const QString& package, Command python, JobContext& context)
{
    const ScratchFolder scratch;
    python.directory = scratch.path();
    python.environment.insert("TORCH_EXTENSIONS_DIR", scratch.path("jit"));
    python.environment.insert("TRITON_CACHE_DIR", scratch.path("triton"));
    const auto record = [&](const QString& line) { context.record(line, op); };
    const TaskResult task =
        PythonTask(python, "verify", {{"op", op}, {"package", package}}, context.cancel(), record)
            .finish();

    OpResult result{op};
    if (task.succeeded() && task.answer.contains("state")) {
        result.state = task.answer["state"] == "ran" ? OpState::Ran : OpState::Loaded;
        result.detail = task.answer["detail"].toString();
    } else {
        const Facts facts{{"op", op}, {"detail", task.detail()}, {"python", python.program}};
        if (task.cause() == "op-load-failed" || task.cause() == "op-run-failed")
            result.findings = recognise(task.outcome.output, facts);
        if (result.findings.isEmpty())
            result.findings << makeFinding(task.cause().isEmpty() ? "op-run-failed" : task.cause(),
                                           facts);
    }
    context.report(result);
    return result;
}

} // namespace

Proof verifyOps(const Environment& environment, const QString& package, const QString& accelerator,
                const QStringList& ops, const Machine& machine, JobContext& context)
{
    context.startStage(Text::tr("Running each op"));
    Command python{environment.python, {}, cleanEnvironment(), {}, secondsPerOp};
    python.environment.insert("DS_ACCELERATOR", accelerator);
    const int atOnce = std::min(mostAtOnce, jobsFor(machine.resources));
    Proof proof{mapInParallel(
        ops, atOnce, [&](const QString& op) { return proveOp(op, package, python, context); })};

    const bool usesGpu = !machine.gpus.isEmpty() && !environment.torchCuda().isNull();
    const QString detected = usesGpu ? "cuda" : "cpu";
    if (accelerator != detected)
        proof.findings << makeFinding("accelerator-mismatch",
                                      {{"built", accelerator}, {"detected", detected}});
    if (const auto shadow = shadowProblem(environment, package))
        proof.findings << *shadow;
    return proof;
}

QStringList opsToVerify(const InstalledDeepSpeed& installed, const QStringList& names)
{
    QStringList ops;
    for (const QString& name : names.isEmpty() ? QStringList{"all"} : names) {
        const Preset* preset = catalog().findPreset(name);
        if (!preset) {
            ops += name == "all" ? installed.ops : QStringList{name};
            continue;
        }
        for (const QString& member : preset->ops) {
            const Op* op = catalog().find(member);
            if (op->variantFor(installed.accelerator, versionOf(installed.version)) &&
                (op->notOnWindows.isEmpty() || !platform::isWindows()))
                ops << member;
        }
    }
    ops.removeDuplicates();
    return ops;
}

} // namespace opwright
