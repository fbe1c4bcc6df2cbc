#include "capacity.h"

#include "core/base/files.h"

namespace opwright {
namespace {

// A compiler that reads torch's headers peaks near this.
constexpr qint64 memoryPerJob = 2LL << 30;
// The largest need this. Where a kill ends all, there is no second try with fewer.
constexpr qint64 mostMemoryPerJob = 3LL << 30;
// Each takes an srun and a thread on this machine.
constexpr qsizetype mostNodes = 64;
// Starting a step and comparing the compilers takes some seconds.
constexpr double leastSecondsForNodes = 20;

} // namespace

qint64 memoryPerCompile(const platform::Resources& resources, qint64 knownPerJob)
{
    return std::max(knownPerJob, resources.oneKillEndsAll ? mostMemoryPerJob : memoryPerJob);
}

int jobsFor(const platform::Resources& resources, qint64 knownPerJob)
{
    return static_cast<int>(
        std::clamp<qint64>(resources.freeMemory / memoryPerCompile(resources, knownPerJob), 1,
                           std::max(1, resources.cores)));
}

bool hasMemoryToSpare(const PackagePlan& plan)
{
    return plan.machine.resources.freeMemory >= (plan.jobs + 1) * mostMemoryPerJob;
}

int mostJobsOn(int cores, const PackagePlan& plan)
{
    if (const int chosen = plan.request.tools.jobs; chosen > 0)
        return chosen;
    const int most = plan.machine.variables.mostJobs;
    return most > 0 ? std::min(cores, most) : cores;
}

int mostJobsHere(const PackagePlan& plan)
{
    return std::max(plan.jobs, mostJobsOn(plan.machine.resources.cores, plan));
}

QList<NodeShare> nodesFor(const PackagePlan& plan)
{
    const auto& compiler = plan.toolchain.compiler;
    // sccache and distcc have their own ways to other machines.
    const bool suitsLauncher = plan.launcher.isEmpty() || fileNameOf(plan.launcher) == "ccache";
    if (!plan.builds() || plan.usesStockEngine() || !compiler || !compiler->takesLauncher() ||
        !suitsLauncher)
        return {};
    return plan.machine.allocation.nodes.mid(0, mostNodes);
}

int jobsWith(const QList<NodeShare>& nodes, const PackagePlan& plan)
{
    int jobs = nodes.isEmpty() || plan.machine.allocation.compilesHere ? plan.jobs : 0;
    for (const NodeShare& node : nodes) {
        const int fitting =
            jobsFor({node.cores, node.memory}, plan.package.recipe.build.memoryPerJob);
        jobs += mostJobsOn(node.memory > 0 ? fitting : node.cores, plan);
    }
    return jobs;
}

bool isWorthNodes(qsizetype compiles, double seconds, const PackagePlan& plan)
{
    const Allocation& allocation = plan.machine.allocation;
    if (allocation.takesShortBuilds)
        return compiles > 0;
    // A login node may have many cores, but they are not the user's.
    return allocation.compilesHere
               ? compiles > plan.jobs && seconds >= leastSecondsForNodes * plan.jobs
               : seconds >= leastSecondsForNodes;
}

} // namespace opwright
