#pragma once

#include "core/model/plan.h"

namespace opwright {

Estimate estimateOf(const Plan& plan);
/// For one package alone on the machine.
int secondsToCompile(const PackagePlan& plan);

} // namespace opwright
