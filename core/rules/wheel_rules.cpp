#include "judges.h"
#include "requirements.h"
#include "rules.h"

namespace opwright {
namespace {

Findings judgeSoftware(const Situation& situation, const WheelContents& wheel)
{
    const Environment& environment = situation.environment;
    Findings findings;
    for (const QString& ending : wheel.moduleEndings) {
        if (ending != environment.abi && !QStringList{".so", ".abi3.so", ".pyd"}.contains(ending))
            findings << makeFinding(Cause::WheelUnsuitablePython,
                                    fact::built(ending.section('.', 1, 1)) +
                                        fact::here(environment.abi.section('.', 1, 1)));
    }
    if (const auto& torch = environment.torch; torch && !wheel.built.suits(*torch))
        findings << makeFinding(Cause::WheelUnsuitableTorch, torchDifference(wheel.built, *torch));
    else if (torch && wheel.cxx11Abi.value_or(torch->cxx11Abi) != torch->cxx11Abi)
        findings << makeFinding(Cause::WheelUnsuitableAbi);
    if (const Version& glibc = situation.machine.system.glibc;
        !glibc.isNull() && isOlder(glibc, wheel.glibc))
        findings << makeFinding(Cause::WheelUnsuitableGlibc,
                                fact::built(wheel.glibc) + fact::here(glibc));
    return findings;
}

Findings judgeHardware(const Machine& machine, const WheelContents& wheel, const Package& package)
{
    Findings findings;
    QStringList lacking = wheel.processorFeatures;
    lacking.removeIf(
        [&](const QString& name) { return machine.system.processorFeatures.contains(name); });
    if (!lacking.isEmpty())
        findings << makeFinding(Cause::WheelUnsuitableProcessor, fact::features(lacking));
    const InstalledPackage& built = wheel.built;
    const bool hasKernels =
        package.isExtension || std::ranges::any_of(built.ops, [&](const QString& name) {
            return package.opNeeds(name, "nvcc", built.accelerator, versionOf(built.version));
        });
    const auto runsOn = [&](const Gpu& gpu) {
        return builtCodeRunsOn(wheel.architectures, versionOf(built.version), gpu, package);
    };
    const bool anyWorks = std::ranges::any_of(machine.gpus, runsOn);
    for (const Gpu& gpu :
         hasKernels && !wheel.architectures.isEmpty() ? machine.gpus : QList<Gpu>()) {
        const auto facts =
            fact::built(wheel.architectures) + fact::gpu(gpu.name) + fact::arch(gpu.capability);
        if (!runsOn(gpu))
            addMissing(findings, {anyWorks ? makeFinding(Cause::NoKernelImageOtherGpu, facts)
                                           : makeFinding(Cause::WheelUnsuitableGpu, facts)});
    }
    return findings;
}

} // namespace

Assessment judgeWheel(const Situation& situation, const WheelContents& wheel)
{
    const Toolchain toolchain{wheel.built.accelerator, versionOf(wheel.built.version),
                              wheel.architectures};
    Assessment assessment{situation, toolchain};
    assessment.missingRequirements = missingRequirements(situation, toolchain);
    Findings& findings = assessment.findings;
    const Facts surroundings = surroundingsOf(situation, toolchain);
    assessment.ofEnvironment = withFacts(
        judgeEnvironment(situation, toolchain, assessment.missingRequirements), surroundings);
    findings = judgeSoftware(situation, wheel) +
               judgeHardware(situation.machine, wheel, situation.package) +
               assessment.ofEnvironment + judgeReplacement(situation, toolchain) +
               judgeProject(situation, toolchain) +
               judgeDemands(situation, toolchain, assessment.missingRequirements) +
               judgeMachine(situation);
    if (!situation.package.isExtension &&
        situation.machine.passesOver(wheel.built, situation.environment.torch))
        findings << makeFinding(Cause::AcceleratorMismatch,
                                fact::built("cpu") + fact::detected("cuda"));
    for (const Limit& limit :
         limitsOn(situation, combinationOf(situation.environment, toolchain))) {
        if (limit.reason.is(Say::ConstraintForbids) || limit.reason.is(Say::ReleaseRejects))
            findings << findingFromData(limit.cause, fact::release(toolchain.release) +
                                                         fact::reason(limit.reason));
    }
    for (const Op& op : situation.package.ops) {
        if (wheel.built.ops.contains(op.name))
            assessment.ops << OpVerdict{
                op.name, hasError(findings) ? Verdict::Fixable : Verdict::Ready, {}, true};
    }
    if (assessment.ops.isEmpty())
        findings << makeFinding(Cause::WheelUnsuitableNoOps);
    findings = withFacts(findings, surroundings);
    return assessment;
}

} // namespace opwright
