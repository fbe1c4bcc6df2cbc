#pragma once

#include "core/model/plan.h"

namespace opwright {

Estimate estimateOf(const Plan& plan);
/// For one package alone on the machine.
int secondsToCompile(const PackagePlan& plan);

/// How the plan's architectures and corrections multiply the time that a recipe gives for kernels.
double scaleOfKernels(const PackagePlan& plan);

} // namespace opwright
