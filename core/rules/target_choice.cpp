#include "target_choice.h"

#include "project_rules.h"
#include "ranking.h"
#include "validation.h"

namespace opwright {
namespace {

bool asksForCudaOnlyOp(const Situation& situation)
{
    const Version release = situation.package.release();
    const bool hasOnlyKernels = std::ranges::none_of(situation.package.ops, [&](const Op& op) {
        return op.variantFor(Accelerator::Cpu, release);
    });
    if (hasOnlyKernels || !situation.package.choosesOps())
        return hasOnlyKernels;
    QStringList names = situation.wanted.ops;
    for (const ConfiguredOp& configured : situation.configuration.ops) {
        if (!configured.optional && names.contains(configuredOpsName))
            names << configured.op;
    }
    return std::ranges::any_of(names, [&](const QString& name) {
        const Op* op = situation.package.find(name);
        return op && op->variantFor(Accelerator::Cuda, release) &&
               !op->variantFor(Accelerator::Cpu, release);
    });
}

/// Whether the ops are likely to run on another processor than this one.
bool leavesThisMachine(const Situation& situation, const Toolchain& toolchain)
{
    const Machine& machine = situation.machine;
    const auto isBuiltFor = [&](const Gpu& gpu) {
        return mapped(toolchain.architectures, versionOf).contains(versionOf(gpu.capability));
    };
    return pinsWheel(situation) || !machine.gpusElsewhere.isEmpty() ||
           (toolchain.accelerator == Accelerator::Cuda &&
            std::ranges::none_of(machine.gpus, isBuiltFor));
}

} // namespace

void chooseAccelerator(const Situation& situation, Toolchain& toolchain)
{
    using enum Accelerator;
    const ToolChoices& tools = situation.request.tools;
    const CarriedOver& carried = situation.wanted.carried;
    const Machine& machine = situation.machine;
    const Package& package = situation.package;
    const bool wantsCuda = !tools.architectures.isEmpty() || !tools.cuda.isEmpty();
    const Accelerator ofVariable =
        acceleratorNamed(machine.variables.accelerators.value(package.name)).value_or(Other);
    const auto choose = [&](Accelerator accelerator, const Phrase& origin = {}) {
        toolchain.accelerator = accelerator;
        toolchain.targetOrigin = origin;
    };
    if (!package.hasKernels()) {
        choose(Cpu, say(Say::AsNoKernels));
    } else if (tools.accelerator) {
        choose(*tools.accelerator);
    } else if (situation.environment.torchCuda().isNull() && !wantsCuda) {
        choose(Cpu);
        if (situation.environment.torch)
            toolchain.reasons << say(Say::TorchHasNoCuda);
    } else if (!machine.gpus.isEmpty() || wantsCuda) {
        toolchain.accelerator = Cuda;
    } else if (ofVariable != Other) {
        choose(ofVariable, say(Say::AsVariable, package.recipe.build.variables.accelerator,
                               nameOf(ofVariable)));
    } else if (!machine.variables.architectures.isEmpty()) {
        choose(Cuda, say(Say::AsVariable, QString(architecturesVariableName),
                         machine.variables.architectures));
    } else if (carried.earlier && carried.earlier->accelerator == Cuda) {
        choose(Cuda, say(Say::AsBefore));
    } else if (carried.accelerator ? carried.accelerator == Cuda : asksForCudaOnlyOp(situation)) {
        choose(Cuda);
    } else {
        choose(Cpu, say(Say::AsNoGpu));
        toolchain.guessesCpu = true;
        if (machine.driver.queryError.isEmpty())
            toolchain.reasons << say(Say::MachineHasNoGpu);
    }
    if (!toolchain.guessesCpu && !toolchain.targetOrigin.isEmpty())
        toolchain.reasons << say(Say::TargetIs, nameOf(toolchain.accelerator),
                                 toolchain.targetOrigin);
}

void chooseArchitectures(const Situation& situation, Toolchain& toolchain)
{
    const Request& request = situation.request;
    const Machine& machine = situation.machine;
    if (!request.tools.architectures.isEmpty()) {
        toolchain.architectures = parseArchitectures(request.tools.architectures, {}, machine.gpus);
    } else if (!machine.gpus.isEmpty()) {
        const QStringList usable = usableArchitectures(situation, toolchain);
        toolchain.architectures = parseArchitectures(
            (usable.isEmpty() ? mapped(machine.gpus, &Gpu::capability) : usable).join(';'));
    } else if (!machine.variables.architectures.isEmpty()) {
        toolchain.architectures =
            parseArchitectures(machine.variables.architectures, architecturesVariableName);
        toolchain.architecturesOrigin = say(Say::AsVariable, QString(architecturesVariableName),
                                            machine.variables.architectures);
        if (toolchain.architecturesOrigin != toolchain.targetOrigin)
            toolchain.reasons << say(Say::TargetIs, toolchain.architectures,
                                     toolchain.architecturesOrigin);
    } else if (situation.wanted.carried.earlier) {
        toolchain.architectures =
            parseArchitectures(situation.wanted.carried.earlier->architectures);
        toolchain.architecturesOrigin = say(Say::AsBefore);
    }
}

void chooseCpuLevel(const Situation& situation, Toolchain& toolchain)
{
    const ToolChoices& tools = situation.request.tools;
    toolchain.cpuLevel = tools.cpuLevel == nativeName ? QString() : tools.cpuLevel;
    if (!tools.cpuLevel.isEmpty() || !leavesThisMachine(situation, toolchain))
        return;
    const bool isArm = situation.machine.system.processor.startsWith("arm");
    // Without AVX2, this processor's instructions are fewer than that level's.
    if (!isArm && !situation.machine.system.processorFeatures.contains("avx2"))
        return;
    // The package's code for each width of vector is chosen by a macro, which only the fast engine
    // replaces.
    if (isArm || (tools.method == BuildMethod::Stock &&
                  !situation.package.recipe.build.flags.vectorMacros.isEmpty())) {
        toolchain.findings << makeFinding(Cause::CpuSimdFlagMismatchElsewhere,
                                          fact::withStockEngine(!isArm));
        return;
    }
    toolchain.cpuLevel = "x86-64-v3";
    toolchain.reasons << say(Say::LevelForOthers, toolchain.cpuLevel);
}

QStringList opsForAccelerator(const Situation& situation, const Toolchain& toolchain)
{
    const Wanted& wanted = situation.wanted;
    if (!wanted.carried.earlier || !wanted.carried.earlier->lendsOps ||
        wanted.carried.earlier->accelerator == toolchain.accelerator)
        return wanted.ops;
    const QStringList kept = filtered(wanted.ops, [&](const QString& name) {
        const Op* op = situation.package.find(name);
        return !op || op->variantFor(toolchain.accelerator, situation.package.release());
    });
    return wanted.carried.earlier->opsAreDefault ? QStringList() : kept;
}

} // namespace opwright
