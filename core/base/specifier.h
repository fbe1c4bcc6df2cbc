#pragma once

#include "version.h"

namespace opwright {

// Version specifiers as pip takes them, such as ">=1.10,<2", judged by a version's release numbers
// alone.

bool satisfies(const Version& version, const QString& specifier);
/// Whether any version satisfies both.
bool overlap(const QString& first, const QString& second);

} // namespace opwright
