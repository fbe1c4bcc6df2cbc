#pragma once

#include "core/model/plan.h"

namespace opwright {

/// Adds what only a plan can show: whether the disk has room, and whether the build is long.
void judgeEffort(Assessment& assessment);
Plan makePlan(const Assessment& assessment);
/// A plan's estimate for the package and the machine alone, as if every op were ready.
int secondsForeseen(Situation situation, const QStringList& opsOrPresets, Accelerator accelerator);
/// As many compilers as there are cores, if memory allows.
int jobsFor(const platform::Resources& resources, qint64 knownPerJob = 0);
/// For one more Python with torch, beside all the jobs.
bool hasMemoryToSpare(const PackagePlan& plan);
/// Fewer, if those that are running have nearly used the memory up.
int jobsAfterWatching(int jobs, qint64 freeAtStart, qint64 freeNow);

} // namespace opwright
