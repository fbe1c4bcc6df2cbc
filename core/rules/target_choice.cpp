#include "judges.h"
#include "rules.h"

namespace opwright {
namespace {

bool asksForCudaOnlyOp(const Situation& situation, const Version& release)
{
    if (situation.package.isExtension)
        return std::ranges::none_of(situation.package.ops,
                                    [&](const Op& op) { return op.variantFor("cpu", release); });
    QStringList names = situation.choices.ops;
    for (const ConfiguredOp& configured : situation.configuration.ops) {
        if (!configured.optional && names.contains(configuredOpsName))
            names << configured.op;
    }
    return std::ranges::any_of(names, [&](const QString& name) {
        const Op* op = situation.package.find(name);
        return op && op->variantFor("cuda", release) && !op->variantFor("cpu", release);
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
           (toolchain.accelerator == "cuda" && std::ranges::none_of(machine.gpus, isBuiltFor));
}

} // namespace

void chooseAccelerator(const Situation& situation, Toolchain& toolchain)
{
    const Choices& choices = situation.choices;
    const Machine& machine = situation.machine;
    const bool wantsCuda = !choices.architectures.isEmpty() || !choices.cuda.isEmpty();
    const auto choose = [&](const char* accelerator, const Phrase& origin = {}) {
        toolchain.accelerator = accelerator;
        toolchain.targetOrigin = origin;
    };
    if (situation.package.isExtension && !situation.package.source.hasKernels) {
        choose("cpu", say(Say::AsNoKernels));
    } else if (choices.namesAccelerator()) {
        toolchain.accelerator = choices.accelerator;
    } else if (situation.environment.torchCuda().isNull() && !wantsCuda) {
        choose("cpu");
        if (situation.environment.torch)
            toolchain.reasons << say(Say::TorchHasNoCuda);
    } else if (!machine.gpus.isEmpty() || wantsCuda) {
        toolchain.accelerator = "cuda";
    } else if (const QString& named = machine.acceleratorVariable;
               named == "cuda" || named == "cpu") {
        choose(named == "cuda" ? "cuda" : "cpu",
               say(Say::AsVariable, situation.package.variables.accelerator, named));
    } else if (!machine.variables.architectures.isEmpty()) {
        choose("cuda", say(Say::AsVariable, QString(architecturesVariableName),
                           machine.variables.architectures));
    } else if (choices.earlier && choices.earlier->accelerator == "cuda") {
        choose("cuda", say(Say::AsBefore));
    } else if (choices.accelerator.isEmpty() ? asksForCudaOnlyOp(situation, toolchain.release)
                                             : choices.accelerator == "cuda") {
        choose("cuda");
    } else {
        choose("cpu", say(Say::AsNoGpu));
        toolchain.guessesCpu = true;
        if (machine.driver.queryError.isEmpty())
            toolchain.reasons << say(Say::MachineHasNoGpu);
    }
    if (!toolchain.guessesCpu && !toolchain.targetOrigin.isEmpty())
        toolchain.reasons << say(Say::TargetIs, toolchain.accelerator, toolchain.targetOrigin);
}

void chooseArchitectures(const Situation& situation, Toolchain& toolchain)
{
    const Choices& choices = situation.choices;
    const Machine& machine = situation.machine;
    if (!choices.architectures.isEmpty()) {
        toolchain.architectures = parseArchitectures(choices.architectures, {}, machine.gpus);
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
    } else if (choices.earlier) {
        toolchain.architectures = parseArchitectures(choices.earlier->architectures);
        toolchain.architecturesOrigin = say(Say::AsBefore);
    }
}

void chooseCpuLevel(const Situation& situation, Toolchain& toolchain)
{
    const Choices& choices = situation.choices;
    toolchain.cpuLevel = choices.cpuLevel == nativeName ? QString() : choices.cpuLevel;
    if (!choices.cpuLevel.isEmpty() || !leavesThisMachine(situation, toolchain))
        return;
    const bool isArm = situation.machine.system.processor.startsWith("arm");
    // Without AVX2, this processor's instructions are fewer than that level's.
    if (!isArm && !situation.machine.system.processorFeatures.contains("avx2"))
        return;
    // Its code for each width of vector is chosen by a macro, which only the fast engine replaces.
    if (isArm ||
        (choices.method == BuildMethod::Stock && !situation.package.flags.vectorMacros.isEmpty())) {
        toolchain.findings << makeFinding(Cause::CpuSimdFlagMismatchElsewhere,
                                          fact::withStockEngine(!isArm));
        return;
    }
    toolchain.cpuLevel = "x86-64-v3";
    toolchain.reasons << say(Say::LevelForOthers, toolchain.cpuLevel);
}

QStringList opsForAccelerator(const Situation& situation, const Toolchain& toolchain)
{
    const Choices& choices = situation.choices;
    if (!choices.earlier || !choices.earlier->lendsOps ||
        choices.earlier->accelerator == toolchain.accelerator)
        return choices.ops;
    const QStringList kept = filtered(choices.ops, [&](const QString& name) {
        const Op* op = situation.package.find(name);
        return !op || op->variantFor(toolchain.accelerator, toolchain.release);
    });
    return choices.earlier->opsAreDefault ? QStringList() : kept;
}

} // namespace opwright
