#pragma once

#include "job.h"

namespace opwright {

// Both throw Failure.

/// What repeats an environment's interrupted job, or else its installed DeepSpeed's build, whoever
/// made that. What `given` chooses comes first; its engine only if `engineIsGiven`.
Choices choicesToRebuild(const Choices& given, bool engineIsGiven, const CancelToken& cancel);

/// Undoes an interrupted job, and with `andRepeat` runs it again. What it compiled is cached.
void recover(const Environment& environment, bool andRepeat, const JobObserver& observer,
             const CancelToken& cancel);

} // namespace opwright
