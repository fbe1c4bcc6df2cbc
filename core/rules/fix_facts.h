#pragma once

#include "core/model/plan.h"

namespace opwright {

/// For a check of Opwright's own, and for what goes wrong in a job.
Facts fixFactsOf(const Situation& situation, const Toolchain& toolchain);
Facts fixFactsOfJob(PackagePlan plan);
/// For a log from elsewhere. `here` has the environment that it came from, if the user named one;
/// otherwise the log's own facts go before this machine's.
Facts fixFactsOfLog(const Facts& ofLog, const Situation& here);

} // namespace opwright
