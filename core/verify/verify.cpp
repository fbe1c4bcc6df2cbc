#include "verify.h"

#include "core/base/json_values.h"
#include "core/base/parallel.h"
#include "core/rules/judges.h"
#include "core/runtime/python_task.h"
#include "core/runtime/storage.h"

#include <QFileInfo>

namespace opwright {
namespace {

TaskResult importPackage(const QString& name, const QStringList& modules,
                         const Environment& environment, JobContext& context)
{
    const ScratchFolder scratch(context);
    const Command python{environment.python, {}, context.cleanVariables(), {}, proofTimeoutSeconds};
    return PythonTask(workingIn(scratch, python), "verify_module",
                      {{"name", name}, {"modules", arrayOf(modules)}}, context,
                      context.recordSink())
        .finish();
}

/// Its modules are loaded on their own, so this shows what its Python code lacks.
Findings importProblem(const InstalledPackage& extension, const Environment& environment,
                       JobContext& context)
{
    const TaskResult task = importPackage(extension.name, extension.ops, environment, context);
    if (task.succeeded())
        return {};
    return {makeFinding(Cause::PackageImportFailed,
                        fact::name(extension.name) + fact::detail(task.detail()))};
}

Command pythonFor(const Environment& environment, const QString& accelerator,
                  const Context& context)
{
    Command python{environment.python, {}, context.cleanVariables()};
    python.environment.insert(context.package.variables.accelerator, accelerator);
    return python;
}

/// What would keep the user's own runs from the ops.
Findings surroundingProblems(const Environment& environment, const QString& folder,
                             const QString& accelerator, const Machine& machine)
{
    Findings findings;
    const bool usesGpu = !machine.gpus.isEmpty() && !environment.torchCuda().isNull();
    const QString detected = usesGpu ? "cuda" : "cpu";
    if (accelerator != detected)
        findings << makeFinding(Cause::AcceleratorMismatch,
                                fact::built(accelerator) + fact::detected(detected));
    if (!machine.driver.queryError.isEmpty() && !environment.torchCuda().isNull())
        findings << makeFinding(Cause::GpuQueryFailed, fact::detail(machine.driver.queryError))
                        .withSeverity(Severity::Warning);
    return findings + shadowProblem(environment, folder);
}

} // namespace

OpsProver::OpsProver(const Environment& environment, const QString& folder,
                     const QString& accelerator, qsizetype ops, const Version& coming,
                     const Machine& machine, JobContext& context)
    : m_processes("verify", {{"folder", folder}, {"release", arrayOf(coming.segments())}},
                  pythonFor(environment, accelerator, context), ops, machine, context),
      m_findings(surroundingProblems(environment, folder, accelerator, machine)), m_context(context)
{
}

Proof OpsProver::prove(const QStringList& ops)
{
    m_context.startStage(say(Say::RunningOps));
    const auto requestOf = [](const QString& op) { return QJsonObject{{"op", op}}; };
    return {m_processes.run(mapped(ops, requestOf)), m_findings};
}

Proof verifyExtension(const InstalledPackage& extension, const QStringList& modules,
                      const Environment& environment, const Machine& machine, JobContext& context)
{
    const Command python{environment.python, {}, context.cleanVariables()};
    const QStringList proofs =
        filtered(QStringList{context.dataPath("recipes/" + extension.name + ".py"),
                             extension.metadata + proofName},
                 [](const QString& file) { return QFileInfo::exists(file); });
    auto problem = startInParallel([&] { return importProblem(extension, environment, context); });
    const QJsonObject shared{{"name", extension.name},
                             {"proof", proofs.value(0)},
                             {"has_kernels", !extension.architectures.isEmpty()}};
    const auto requestOf = [&](const QString& module) {
        return QJsonObject{{"op", module}, {"file", extension.modules.value(module)}};
    };
    Proof proof{ProofProcesses("verify_module", shared, python, modules.size(), machine, context)
                    .run(mapped(modules, requestOf))};
    proof.findings = problem.get();
    return proof;
}

bool isImportable(const QString& name, const QStringList& modules, const Environment& environment,
                  JobContext& context)
{
    const TaskResult task = importPackage(name, modules, environment, context);
    return task.succeeded() && task.answer["found"].toBool();
}

QStringList opsToVerify(const InstalledPackage& installed, const QStringList& names,
                        const Package& package)
{
    QStringList ops;
    for (const QString& name : names.isEmpty() ? QStringList{"all"} : names) {
        const Preset* preset = package.findPreset(name);
        if (!preset) {
            ops += name == "all" ? installed.ops : QStringList{name};
            continue;
        }
        for (const QString& member : preset->ops) {
            const Op* op = package.find(member);
            if (op->variantFor(installed.accelerator, versionOf(installed.version)) &&
                (!op->notOnWindows || !platform::isWindows()))
                ops << member;
        }
    }
    ops.removeDuplicates();
    return ops;
}

} // namespace opwright
