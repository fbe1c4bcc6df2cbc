#pragma once

#include "units.h"

namespace opwright {

struct HeaderFault {
    Unit unit;
    QString output; ///< The preprocessor's.
};

/// The units that fail for a header which is on no search path, one for each set of such headers.
/// Otherwise such a file would fail only when its turn comes, after all the slow ones.
QList<HeaderFault> faultsOfAbsentHeaders(const QList<Unit>& units, const BuildIdentity& identity,
                                         const WheelBuild& build);

} // namespace opwright
