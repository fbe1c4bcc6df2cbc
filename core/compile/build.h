#pragma once

#include "core/job/job_context.h"
#include "core/model/loan.h"

namespace opwright {

/// Builds the plan's ops from a fresh copy of `source`, and fills the result. It gets no wheel if
/// an op has failed, unless the plan skips those. Throws Failure for what concerns all ops.
void buildWheel(const PackagePlan& plan, const QString& source, const Lender& lend,
                JobContext& context, PackageResult& result);

} // namespace opwright
