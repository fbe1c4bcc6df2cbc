#pragma once

#include "core/model/plan.h"

namespace opwright {

/// What a compile is taken to need, until the build has seen some.
qint64 memoryPerCompile(const platform::Resources& resources, qint64 knownPerJob = 0);
/// As many compilers as there are cores, if memory allows.
int jobsFor(const platform::Resources& resources, qint64 knownPerJob = 0);
/// For one more Python with torch, beside all the jobs.
bool hasMemoryToSpare(const PackagePlan& plan);

/// The most compilers that the fast engine runs on a machine of that many cores.
int mostJobsOn(int cores, const PackagePlan& plan);
int mostJobsHere(const PackagePlan& plan);
/// The nodes of the Slurm job that can take the plan's compiles.
QList<NodeShare> nodesFor(const PackagePlan& plan);
/// How many compilers are likely to run at once, with those nodes at work.
int jobsWith(const QList<NodeShare>& nodes, const PackagePlan& plan);
/// Whether compiles that take so many seconds in all are worth the start of steps on the nodes.
bool isWorthNodes(qsizetype compiles, double seconds, const PackagePlan& plan);

} // namespace opwright
