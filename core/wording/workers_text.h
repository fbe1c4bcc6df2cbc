#pragma once

#include "core/model/plan.h"

namespace opwright {

/// The engine, with how many compilers it runs at once.
QString engineTextOf(const PackagePlan& plan);
/// The Slurm job's part in the build; empty if it has none.
QString nodesTextOf(const PackagePlan& plan);

} // namespace opwright
