#pragma once

#include "core/diagnosis/finding.h"

namespace opwright {

/// What the user has chosen in the wizard's View menu. Empty follows the system.
struct Preferences {
    QString language;
    QString theme;     ///< "light" or "dark".
    Findings problems; ///< Why the file was passed over.
};

Preferences loadPreferences();
/// Leaves the other settings, and a newer release's file, as they are. Throws Failure.
void savePreference(const QString& name, const QString& value);

} // namespace opwright
