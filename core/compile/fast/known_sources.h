#pragma once

#include "units.h"

namespace opwright {

/// For a package whose sources they were tried on: trims more, compiles slow files in parts, and
/// adds the units with pybind11's own functions.
QList<Unit> withKnownShortcuts(const QList<Unit>& units, const BuildIdentity& identity,
                               const WheelBuild& build);

} // namespace opwright
