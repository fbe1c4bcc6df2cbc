#pragma once

#include "core/compile/compile.h"
#include "ninja.h"

namespace opwright {

/// Replaces the estimated costs of the steps that an earlier build on this processor has timed.
QList<Step> withMeasuredCosts(QList<Step> steps, const Workshop& workshop);

/// Logs how long each step took in ninja's run, and remembers that as its cost. `pace` is the run's
/// seconds for a unit of cost.
void noteTimes(const QList<Step>& steps, double pace, const Workshop& workshop);

} // namespace opwright
