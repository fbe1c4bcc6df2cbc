#pragma once

#include "core/model/project.h"

namespace opwright {

/// The packages whose wheels the project's manifest pins, for any system and Python.
QStringList pinnedPackagesOf(const Project& project);

/// The project's manifest without that package's pins. The user's own entries hold everywhere
/// again. Throws Failure.
QByteArray manifestWithout(const QString& package, const Project& project);

/// Whether Opwright has given a wheel this version.
bool isOwnVersion(const QString& version);

} // namespace opwright
