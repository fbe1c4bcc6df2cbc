#pragma once

#include "core/runtime/job_context.h"

namespace opwright {

using Steps = std::function<void(JobContext&, JobResult&)>;

/// Runs a job with a log of its own, and puts what it throws into the result. `surroundings` may be
/// filled in by the steps.
JobResult guarded(const Context& outer, const JobObserver& observer, const QString& builtPython,
                  const Facts& surroundings, const Steps& steps);

} // namespace opwright
