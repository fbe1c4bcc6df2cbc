#pragma once

#include "core/runtime/job_context.h"

namespace opwright {

using JobSteps = std::function<void(JobContext&, JobResult&)>;

/// Runs a job with a log of its own, and puts what it throws into the result. The findings that
/// belong to no package gain `surroundings`, which the steps may fill in.
JobResult runLogged(const Context& outer, const JobObserver& observer, const QString& builtPython,
                    const Facts& surroundings, const JobSteps& steps);

} // namespace opwright
