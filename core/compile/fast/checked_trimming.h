#pragma once

#include "units.h"

namespace opwright {

struct CheckedTrimming {
    QStringList flags;  ///< Empty where the unit must have torch's headers as they are.
    QString difference; ///< What trimming would have changed in that case.
    QString errors;     ///< Set if the unit cannot even be preprocessed as it is.
};

/// Trims torch's headers for code that Opwright does not know. The trimmed ones leave out only
/// torch's own declarations: the compiler is asked, with and without them, and must give the same
/// macros, and the same lines of all other headers in the same order. Threads may call it.
CheckedTrimming trimWithCheck(const Unit& unit, const WheelBuild& build);

} // namespace opwright
