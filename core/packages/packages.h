#pragma once

#include "core/model/assessment.h"

namespace opwright {

/// The one that Opwright builds unless it is told otherwise, from its folder in ops/.
const Package& defaultPackage();
/// Without its ops and releases, which a scan does not need.
Package packageOutline();

/// What a configuration file loads and which releases reject it, by the package's rules. Throws
/// Failure.
Configuration readConfiguration(const QString& path, const Package& package);
/// The files in a project that are named like configurations, and whose settings matter to a build.
QStringList configsInProject(const QString& project, const Package& package);

} // namespace opwright
