#pragma once

#include "units.h"

namespace opwright {

/// The units that name a header which is on no search path, one for each set of such headers. The
/// #include may be in a branch that does not count, so only the compiler can say that one fails.
QList<Unit> withAbsentHeaders(const QList<Unit>& units, const BuildIdentity& identity,
                              const WheelBuild& build);

} // namespace opwright
