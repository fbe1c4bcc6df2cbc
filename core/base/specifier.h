#pragma once

#include "package_version.h"

#include <QMap>

namespace opwright {

// Version specifiers as pip takes them, such as ">=1.10,<2". The rules use them to choose among
// releases that are not installed. What is installed is judged by `packaging` itself.

bool satisfies(const PackageVersion& version, const QString& specifier);
/// Whether any version satisfies both.
bool overlap(const QString& first, const QString& second);

/// Judges a marker such as "sys_platform == 'linux' and python_version < '3.12'". A comparison with
/// a variable that has no value here holds.
bool markerHolds(const QString& marker, const QMap<QString, QString>& values);

} // namespace opwright
