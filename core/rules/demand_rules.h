#pragma once

#include "core/model/situation.h"

namespace opwright {

/// What installed packages require, and will no longer have after it.
QList<Demand> demandsBrokenByPlan(const Situation& situation, const QList<Requirement>& missing);
/// What the plan's changes mean for the user's constraints and for the other packages.
Findings judgeDemands(const Situation& situation, const QList<Requirement>& missing);

} // namespace opwright
