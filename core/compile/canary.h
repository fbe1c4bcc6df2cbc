#pragma once

#include "core/job/job_context.h"

namespace opwright {

/// Compiles, links, imports and runs ops/canary with the plan's toolchain, uncached.
/// A failure turns the ops that it concerns from ready to fixable.
OpResult runCanary(PackageAssessment& assessment, JobContext& context);

} // namespace opwright
