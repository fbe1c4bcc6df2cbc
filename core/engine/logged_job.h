#pragma once

#include "core/job/job_context.h"

namespace opwright {

using JobSteps = std::function<void(JobContext&, JobResult&)>;

/// Runs a job with a log of its own, and puts what it throws into the result. The findings that
/// belong to no package gain `fixFacts`, which the steps may fill in.
JobResult runLogged(const Context& outer, const JobObserver& observer, const QString& builtPython,
                    const Facts& fixFacts, const JobSteps& steps);

} // namespace opwright
