#include "wheel_rules.h"

#include "core/catalog/catalog.h"
#include "environment_rules.h"
#include "machine_rules.h"
#include "surroundings.h"
#include "toolchain_rules.h"

namespace opwright {
namespace {

Findings judgeSoftware(const Situation& situation, const WheelContents& wheel)
{
    const Environment& environment = situation.environment;
    Findings findings;
    for (const QString& ending : wheel.moduleEndings) {
        if (ending != environment.abi && ending != ".so")
            findings << makeFinding("wheel-unsuitable/python",
                                    {{"built", ending.section('.', 1, 1)},
                                     {"here", environment.abi.section('.', 1, 1)}});
    }
    if (const auto& torch = environment.torch; torch && !wheel.deepspeed.suits(*torch))
        findings << makeFinding("wheel-unsuitable/torch", torchDifference(wheel.deepspeed, *torch));
    else if (torch && wheel.cxx11Abi.value_or(torch->cxx11Abi) != torch->cxx11Abi)
        findings << makeFinding("wheel-unsuitable/abi");
    if (const Version& glibc = situation.machine.glibc;
        !glibc.isNull() && isOlder(glibc, wheel.glibc))
        findings << makeFinding("wheel-unsuitable/glibc",
                                {{"built", wheel.glibc.toString()}, {"here", glibc.toString()}});
    return findings;
}

Findings judgeHardware(const Machine& machine, const WheelContents& wheel)
{
    Findings findings;
    QStringList lacking = wheel.processorFeatures;
    lacking.removeIf([&](const QString& name) { return machine.processorFeatures.contains(name); });
    if (!lacking.isEmpty())
        findings << makeFinding("wheel-unsuitable/processor", {{"features", lacking.join(", ")}});
    const InstalledDeepSpeed& built = wheel.deepspeed;
    const bool hasKernels =
        std::any_of(built.ops.begin(), built.ops.end(), [&](const QString& name) {
            return catalog().opNeeds(name, "nvcc", built.accelerator, versionOf(built.version));
        });
    for (const Gpu& gpu :
         hasKernels && !wheel.architectures.isEmpty() ? machine.gpus : QList<Gpu>()) {
        if (!builtCodeRunsOn(wheel.architectures, versionOf(built.version), gpu))
            addMissing(findings, {makeFinding("wheel-unsuitable/gpu",
                                              {{"built", wheel.architectures.join(", ")},
                                               {"gpu", gpu.name},
                                               {"arch", gpu.capability}})});
    }
    return findings;
}

} // namespace

Assessment judgeWheel(const Situation& situation, const WheelContents& wheel)
{
    const Toolchain toolchain{wheel.deepspeed.accelerator, versionOf(wheel.deepspeed.version),
                              wheel.architectures};
    Assessment assessment{situation, toolchain};
    assessment.missingRequirements = missingRequirements(situation, toolchain);
    Findings& findings = assessment.findings;
    findings = judgeSoftware(situation, wheel) + judgeHardware(situation.machine, wheel) +
               judgeEnvironment(situation, assessment.missingRequirements) +
               judgeReplacement(situation, toolchain) + judgeMachine(situation);
    for (const Op& op : catalog().ops) {
        if (wheel.deepspeed.ops.contains(op.name))
            assessment.ops << OpVerdict{
                op.name, hasError(findings) ? Verdict::Fixable : Verdict::Ready, {}, true};
    }
    if (assessment.ops.isEmpty())
        findings << makeFinding("wheel-unsuitable/no-ops");
    addFacts(findings, surroundingsOf(situation, toolchain));
    return assessment;
}

} // namespace opwright
