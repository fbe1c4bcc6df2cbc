#include "judges.h"
#include "rules.h"

namespace opwright {
namespace {

// A compiler that reads torch's headers peaks near this.
constexpr qint64 memoryPerJob = 2LL << 30;
// The largest need this. Where a kill ends all, there is no second try with fewer.
constexpr qint64 mostMemoryPerJob = 3LL << 30;

QString launcherFor(const Plan& plan)
{
    const Choices& choices = plan.choices;
    if (choices.method == BuildMethod::Stock || choices.launcher == "none" ||
        plan.machine.isWindows || plan.toolchain.isPortable())
        return {};
    return choices.launcher.isEmpty() ? plan.machine.ccache : choices.launcher;
}

} // namespace

int jobsFor(const platform::Resources& resources)
{
    return static_cast<int>(std::clamp<qint64>(
        resources.freeMemory / (resources.oneKillEndsAll ? mostMemoryPerJob : memoryPerJob), 1,
        std::max(1, resources.cores)));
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
    plan.jobs = plan.choices.jobs > 0 ? plan.choices.jobs : jobsFor(plan.machine.resources);
    plan.launcher = launcherFor(plan);
    plan.pinsWheel = pinsWheel(plan);
    plan.changes = changesOf(plan);
    plan.estimate = estimateOf(plan);
    return plan;
}

} // namespace opwright
