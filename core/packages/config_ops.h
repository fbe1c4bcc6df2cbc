#pragma once

#include "core/model/situation.h"

namespace opwright {

/// What a configuration file loads and which releases reject it, by the package's rules. Throws
/// Failure.
Configuration readConfiguration(const QString& path, const Package& package);
/// Whether the file is of the kind that the package reads, even if it has faults.
bool takesConfig(const Package& package, const QString& path);
/// The files in a project that are named like configurations, and whose settings matter to a build.
QStringList configsInProject(const QString& project, const Package& package);

} // namespace opwright
