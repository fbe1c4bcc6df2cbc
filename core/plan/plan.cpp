#include "plan.h"

#include "core/catalog/catalog.h"

namespace opwright {
namespace {

// A compiler that reads torch's headers peaks near this.
constexpr qint64 memoryPerJob = 2LL << 30;

QString launcherFor(const Choices& choices, const Machine& machine)
{
    if (choices.engine == Engine::Stock || choices.launcher == "none" || machine.isWindows)
        return {};
    return choices.launcher.isEmpty() ? machine.ccache : choices.launcher;
}

} // namespace

int jobsFor(const platform::Resources& resources)
{
    return static_cast<int>(
        std::clamp<qint64>(resources.freeMemory / memoryPerJob, 1, std::max(1, resources.cores)));
}

Situation Plan::situation() const
{
    Situation situation{choices, machine, environment};
    // The fast engine goes down to one job by itself before it fails.
    situation.choices.jobs = choices.engine == Engine::Stock && machine.isWindows ? jobs : 1;
    return situation;
}

bool Plan::opNeeds(const QString& op, const QString& need) const
{
    return catalog().opNeeds(op, need, toolchain.accelerator, toolchain.release);
}

Plan makePlan(const Assessment& assessment)
{
    const Situation& situation = assessment.situation;
    Plan plan{situation.choices,    situation.machine,        situation.environment,
              assessment.toolchain, assessment.selectedOps(), assessment.missingRequirements};
    // It was kept only to say why it will not do.
    if (plan.toolchain.lacksToolkit)
        plan.toolchain.toolkit.reset();
    plan.omissions = assessment.omissions();
    plan.corrections = correctionsFor(combinationOf(plan.environment, plan.toolchain), plan.ops);
    if (plan.choices.engine == Engine::Stock)
        plan.corrections.removeIf([](const Correction& each) { return each.isolateArchLists; });
    if (situation.wheel)
        plan.corrections.clear();
    plan.jobs = plan.choices.jobs > 0 ? plan.choices.jobs : jobsFor(plan.machine.resources);
    plan.launcher = launcherFor(plan.choices, plan.machine);
    return plan;
}

} // namespace opwright
