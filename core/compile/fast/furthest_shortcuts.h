#pragma once

#include "units.h"

namespace opwright {

/// Gives each unit the furthest shortcuts that can apply to it, and adds the units with pybind11's
/// own functions. Slow files that Opwright knows are compiled in parts.
QList<Unit> withFurthestShortcuts(const QList<Unit>& units, const BuildIdentity& identity,
                                  const WheelBuild& build);

} // namespace opwright
