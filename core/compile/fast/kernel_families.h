#pragma once

#include "core/compile/wheel_build.h"
#include "units.h"

namespace opwright {

/// The recipe's hints, with only the families that this toolchain can build and their times for
/// this plan.
SourceHints sourceHintsFor(const PackagePlan& plan);

/// Units that together define all that a family's unit does, each with a share of its kernels.
/// Empty if the source does not use the kernel as the recipe expects.
QList<Unit> sharesOf(const Unit& unit, const WheelBuild& build);

} // namespace opwright
