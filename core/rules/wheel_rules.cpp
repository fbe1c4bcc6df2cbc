#include "wheel_rules.h"

#include "core/formats/dependencies.h"
#include "installed_rules.h"
#include "release_choice.h"
#include "toolchain_rules.h"

namespace opwright {
namespace {

bool suitsTags(const QString& tag, const Situation& situation)
{
    const QStringList parts = tag.split('-');
    const QString own = situation.environment.abiTag();
    const QString platform = wheelPlatformOf(situation.machine);
    const QString abi = parts.value(1);
    const bool isForPython =
        abi == "abi3" ? parts[0].mid(3).toInt() <= own.mid(3).toInt() : abi == own || abi == "none";
    const QString system = parts.value(2);
    const bool isForSystem = system.contains(platform.section('_', 0, 0)) &&
                             system.contains(platform.section('_', 1)) &&
                             !system.contains("musllinux");
    return isForPython && (isForSystem || system == "any");
}

Findings judgePythonOfWheel(const Situation& situation, const WheelContents& wheel)
{
    const Environment& environment = situation.environment;
    Findings findings;
    for (const QString& ending : wheel.moduleEndings) {
        if (ending != environment.abi && !QStringList{".so", ".abi3.so", ".pyd"}.contains(ending))
            findings << makeFinding(Cause::WheelUnsuitablePython,
                                    fact::built(ending.section('.', 1, 1)) +
                                        fact::here(environment.abi.section('.', 1, 1)));
    }
    const auto suits = [&](const QString& tag) { return suitsTags(tag, situation); };
    if (findings.isEmpty() && !wheel.tags.isEmpty() && std::ranges::none_of(wheel.tags, suits))
        findings << makeFinding(Cause::WheelUnsuitablePython,
                                fact::built(wheel.tags) +
                                    fact::here(QString(environment.abiTag() + '-' +
                                                       wheelPlatformOf(situation.machine))));
    return findings;
}

/// A module that has CUDA's runtime linked in does not say which release that is.
bool needsOtherCuda(const BuildFacts& built, const TorchBuild& torch)
{
    const Version cuda = versionOf(built.torchCuda);
    return built.accelerator == Accelerator::Cuda &&
           (cuda.isNull() ? torch.cuda.isEmpty() && !built.architectures.isEmpty()
                          : cuda.majorVersion() != versionOf(torch.cuda).majorVersion());
}

Findings judgeSoftware(const Situation& situation, const WheelContents& wheel)
{
    const Environment& environment = situation.environment;
    const auto& torch = environment.torch;
    Findings findings = judgePythonOfWheel(situation, wheel);
    if (torch && wheel.built.isForRelease(*torch) && needsOtherCuda(wheel.built, *torch))
        findings << makeFinding(Cause::WheelUnsuitableCuda,
                                fact::built(versionOf(wheel.built.torchCuda)) +
                                    fact::torch(torch->version));
    else if (torch && !wheel.built.suits(*torch))
        findings << makeFinding(Cause::WheelUnsuitableTorch, torchDifference(wheel.built, *torch));
    else if (torch && wheel.cxx11Abi.value_or(torch->cxx11Abi) != torch->cxx11Abi)
        findings << makeFinding(Cause::WheelUnsuitableAbi);
    else if (torch && !wheel.unmet.torchSymbols.isEmpty())
        findings << makeFinding(Cause::WheelUnsuitableSymbols,
                                fact::torch(torch->version) +
                                    fact::name(QString(wheel.unmet.torchSymbols.first())));
    if (!wheel.unmet.cxxVersions.isEmpty())
        findings << makeFinding(Cause::WheelUnsuitableCxxLibrary,
                                fact::needed(wheel.unmet.cxxVersions) +
                                    fact::path(environment.cxxLibrary));
    if (const Version& glibc = situation.machine.system.glibc;
        !glibc.isNull() && isOlder(glibc, wheel.glibc))
        findings << makeFinding(Cause::WheelUnsuitableGlibc,
                                fact::built(wheel.glibc) + fact::here(glibc));
    return findings;
}

Findings judgeHardware(const Machine& machine, const WheelContents& wheel, const Package& package)
{
    Findings findings;
    const QStringList lacking = without(wheel.processorFeatures, machine.system.processorFeatures);
    if (!lacking.isEmpty())
        findings << makeFinding(Cause::WheelUnsuitableProcessor, fact::features(lacking));
    const BuildFacts& built = wheel.built;
    const bool hasKernels =
        !package.recipe.record || std::ranges::any_of(built.ops, [&](const QString& name) {
            return package.opNeeds(name, "nvcc", built.accelerator);
        });
    const auto runsOn = [&](const Gpu& gpu) {
        return builtCodeRunsOn(wheel.built.architectures, gpu, package);
    };
    const bool anyWorks = std::ranges::any_of(machine.gpus, runsOn);
    if (!hasKernels || built.architectures.isEmpty())
        return findings;
    for (const Gpu& gpu : machine.gpus) {
        const auto facts = fact::built(wheel.built.architectures) + fact::gpu(gpu.name) +
                           fact::arch(gpu.capability);
        if (!runsOn(gpu))
            addMissing(findings, {anyWorks ? makeFinding(Cause::NoKernelImageOtherGpu, facts)
                                           : makeFinding(Cause::WheelUnsuitableGpu, facts)});
    }
    return findings;
}

} // namespace

Findings judgeWheel(const Situation& situation, const WheelContents& wheel)
{
    const Package& package = situation.package;
    Findings findings =
        judgeSoftware(situation, wheel) + judgeHardware(situation.machine, wheel, package);
    if (situation.machine.passesOver(package.name, wheel.built, situation.environment.torch))
        findings << makeFinding(Cause::AcceleratorMismatch,
                                fact::built(nameOf(Accelerator::Cpu)) +
                                    fact::detected(nameOf(Accelerator::Cuda)));
    // The recipe's own limits are about building.
    for (const Limit& limit : usersLimitsOn(situation, package.version))
        findings << findingFromData(limit.cause,
                                    fact::release(package.version) + fact::reason(limit.reason));
    if (std::ranges::none_of(wheel.built.ops, [&](const QString& op) { return package.find(op); }))
        findings << makeFinding(Cause::WheelUnsuitableNoOps);
    return findings;
}

} // namespace opwright
