#pragma once

#include "capacity.h"

namespace opwright {

/// Adds what only a plan can show: whether the disk has room, and whether the build is long.
void judgeEffort(Assessment& assessment);
Plan makePlan(const Assessment& assessment);
/// A plan's estimate for the package and the machine alone, as if every op were ready.
int secondsForeseen(Situation situation, const QStringList& opsOrPresets, Accelerator accelerator);

} // namespace opwright
