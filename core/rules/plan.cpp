#include "judges.h"
#include "rules.h"

namespace opwright {
namespace {

// A compiler that reads torch's headers peaks near this.
constexpr qint64 memoryPerJob = 2LL << 30;
// The largest need this. Where a kill ends all, there is no second try with fewer.
constexpr qint64 mostMemoryPerJob = 3LL << 30;
// What compilers can take between two looks at the memory.
constexpr qint64 reserve = 512LL << 20;
constexpr qint64 reservePerJob = 128LL << 20;

QString launcherFor(const Plan& plan)
{
    const Choices& choices = plan.choices;
    if (choices.method == BuildMethod::Stock || choices.launcher == "none" ||
        plan.machine.isWindows || plan.toolchain.isPortable())
        return {};
    return choices.launcher.isEmpty() ? plan.machine.programs.ccache : choices.launcher;
}

} // namespace

int jobsFor(const platform::Resources& resources, qint64 knownPerJob)
{
    const qint64 each =
        std::max(knownPerJob, resources.oneKillEndsAll ? mostMemoryPerJob : memoryPerJob);
    return static_cast<int>(
        std::clamp<qint64>(resources.freeMemory / each, 1, std::max(1, resources.cores)));
}

bool hasMemoryToSpare(const Plan& plan)
{
    return plan.machine.resources.freeMemory >= (plan.jobs + 1) * mostMemoryPerJob;
}

int jobsAfterWatching(int jobs, qint64 freeAtStart, qint64 freeNow)
{
    const bool isShort = freeNow < reserve + jobs * reservePerJob;
    // Fewer compilers do not help where other programs have the memory.
    const bool areTheCause = freeAtStart - freeNow > jobs * reserve;
    return isShort && areTheCause ? std::max(1, jobs * 2 / 3) : jobs;
}

Plan makePlan(const Assessment& assessment)
{
    const Situation& situation = assessment.situation;
    Plan plan{situation, assessment.toolchain, assessment.selectedOps(),
              assessment.missingRequirements};
    // It was kept only to say why it will not do.
    if (plan.toolchain.lacksToolkit)
        plan.toolchain.toolkit.reset();
    plan.omissions = assessment.omissions();
    if (!situation.wheel)
        plan.corrections =
            matching(plan.package.corrections, combinationOf(plan.environment, plan.toolchain));
    plan.corrections.removeIf([&](const Correction& each) {
        return (each.isolateArchLists && plan.choices.method == BuildMethod::Stock) ||
               (!each.ops.isEmpty() &&
                std::ranges::none_of(plan.ops, [&](const QString& op) { return each.covers(op); }));
    });
    const auto isCure = [](const Correction& each) { return each.sign.has_value(); };
    plan.cures = filtered(plan.corrections, isCure);
    plan.corrections.removeIf(isCure);
    plan.jobs = plan.choices.jobs > 0 ? plan.choices.jobs
                                      : jobsFor(plan.machine.resources, plan.package.memoryPerJob);
    if (plan.choices.jobs == 0 && plan.machine.variables.mostJobs > 0)
        plan.jobs = std::min(plan.jobs, plan.machine.variables.mostJobs);
    plan.launcher = launcherFor(plan);
    plan.pinsWheel = pinsWheel(plan);
    plan.changes = changesOf(plan);
    plan.estimate = estimateOf(plan);
    return plan;
}

} // namespace opwright
