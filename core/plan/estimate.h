#pragma once

#include "plan.h"

namespace opwright {

/// What a job is likely to take with an empty cache; docs/performance.md has the method.
struct Estimate {
    int seconds = 0; ///< Without downloads.
    qint64 workBytes = 0;
    qint64 environmentBytes = 0;
};

Estimate estimateOf(const Plan& plan);

} // namespace opwright
