#pragma once

#include "core/compile/wheel_build.h"
#include "scheduler.h"

namespace opwright {

/// Replaces the estimated costs of the steps that an earlier build on this processor has timed.
QList<Step> withMeasuredCosts(QList<Step> steps, const WheelBuild& build);

/// Remembers how long each step took, by its output, as its cost. `pace` is the run's seconds for a
/// unit of cost.
void noteTimes(const QList<Step>& steps, const QMap<QString, qint64>& milliseconds, double pace,
               const WheelBuild& build);

} // namespace opwright
