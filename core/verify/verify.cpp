#include "verify.h"

#include "core/base/json_values.h"
#include "core/base/parallel.h"
#include "core/rules/installed_rules.h"

#include <QFileInfo>

namespace opwright {
namespace {

QJsonObject importRequestFor(const InstalledPackage& installed)
{
    return {{"package", installed.name}, {"modules", arrayOf(installed.modules.keys())}};
}

TaskResult importPackage(const InstalledPackage& installed, const Environment& environment,
                         JobContext& context)
{
    const ScratchFolder scratch(context);
    const Command python{environment.python, {}, context.cleanVariables(), {}, proofTimeoutSeconds};
    return runTask(workingIn(scratch, python), "import_package", importRequestFor(installed),
                   context, context.recordSink());
}

Command pythonFor(const Situation& situation, Accelerator accelerator, const Context& context)
{
    const Recipe& recipe = situation.package.recipe;
    Command python{
        situation.environment.python, {}, context.cleanVariables(recipe.build.variables.prefix)};
    if (recipe.picksAccelerator() && accelerator != Accelerator::Other)
        python.environment.insert(recipe.build.variables.accelerator, nameOf(accelerator));
    return python;
}

/// Where the package would pick another accelerator than its ops are for, in the user's own runs.
Findings acceleratorProblems(const Situation& situation, Accelerator accelerator)
{
    const Machine& machine = situation.machine;
    const bool torchHasCuda = !situation.environment.torchCuda().isNull();
    const Accelerator detected =
        !machine.gpus.isEmpty() && torchHasCuda ? Accelerator::Cuda : Accelerator::Cpu;
    Findings findings;
    if (accelerator != detected)
        findings << makeFinding(Cause::AcceleratorMismatch, fact::built(nameOf(accelerator)) +
                                                                fact::detected(nameOf(detected)));
    if (!machine.driver.queryError.isEmpty() && torchHasCuda)
        findings << makeFinding(Cause::GpuQueryFailed, fact::detail(machine.driver.queryError))
                        .withSeverity(Severity::Warning);
    return findings;
}

} // namespace

Prover::Prover(Situation situation, const QString& folder, Accelerator accelerator,
               qsizetype expected, JobContext& context)
    : m_situation(std::move(situation)),
      m_processes(
          m_situation.package,
          {{"folder", folder}, {"release", arrayOf(m_situation.package.release().segments())}},
          pythonFor(m_situation, accelerator, context), expected, m_situation.machine, context),
      m_context(context)
{
    if (m_situation.package.recipe.picksAccelerator())
        m_findings = acceleratorProblems(m_situation, accelerator);
    m_findings += shadowProblem(m_situation, folder);
}

Proof Prover::prove(const Package& package, const InstalledPackage& installed,
                    const QStringList& ops)
{
    m_context.startStage(say(Say::RunningOpsOf, package.title()));
    const QStringList proofs =
        filtered(QStringList{m_context.dataPath("recipes/" + package.name + ".py"),
                             installed.metadata + proofName},
                 pathExists);
    // A known package's proofs import it themselves. Any other's modules are loaded on their own.
    const QJsonObject import =
        package.recipe.knowsSetup ? QJsonObject() : importRequestFor(installed);
    // A fork's failure is not believed, as its Python may have started before the install.
    const auto importAfresh = [&] {
        return import.isEmpty() || m_processes.hasImported()
                   ? TaskResult()
                   : importPackage(installed, m_situation.environment, m_context);
    };
    auto imported = m_processes.forks() ? std::async(std::launch::deferred, importAfresh)
                                        : startInParallel(importAfresh);
    const auto requestOf = [&](const QString& op) {
        const QString module = package.choosesOps() && package.find(op) ? package.find(op)->module
                                                                        : installed.moduleOf(op);
        return QJsonObject{{"op", op},
                           {"module", module},
                           {"file", installed.modules.value(module)},
                           {"proof", proofs.value(0)},
                           {"has_kernels", !installed.architectures.isEmpty()}};
    };
    Proof proof{m_processes.run(mapped(ops, requestOf), import), m_findings};
    if (const TaskResult task = imported.get(); !task.succeeded())
        proof.findings << makeFinding(Cause::PackageImportFailed,
                                      fact::name(package.name) + fact::detail(task.detail()));
    return proof;
}

bool isImportable(const InstalledPackage& installed, const Environment& environment,
                  JobContext& context)
{
    const TaskResult task = importPackage(installed, environment, context);
    return task.succeeded() && task.answer["found"].toBool();
}

QStringList opsToVerify(const InstalledPackage& installed, const QStringList& names,
                        const Package& package)
{
    if (names.isEmpty())
        return installed.opsAndParts();
    QStringList ops;
    for (const QString& name : names) {
        const Preset* preset = package.findPreset(name);
        if (!preset) {
            ops += name == "all" ? installed.opsAndParts() : installed.parts.value(name, {name});
            continue;
        }
        for (const QString& member : preset->ops) {
            const Op* op = package.find(member);
            if (op->variantFor(installed.accelerator, versionOf(installed.version)) &&
                (!op->notOnWindows || !platform::isWindows()))
                ops << member;
        }
    }
    return distinct(ops);
}

} // namespace opwright
