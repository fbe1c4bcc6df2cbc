#pragma once

#include "core/model/assessment.h"

namespace opwright {

/// The one that Opwright builds unless it is told otherwise, from its folder in ops/.
const Package& defaultPackage();
/// Without its ops and releases, which a scan does not need.
Package packageOutline();

/// The ops that a configuration file loads, by the package's rules. Throws Failure.
QList<ConfiguredOp> opsOfConfig(const QString& path, const Package& package);
/// The files in a project that look like configurations by their names, and that load ops.
QStringList configsInProject(const QString& project, const Package& package);

struct Setting {
    QString value;   ///< In lower case. A section is "{}"; null is left out.
    QString written; ///< The key and the value as the user's file has them.
};

/// By dotted key, such as "optimizer.type".
using Settings = QMap<QString, Setting>;

/// Reads a DeepSpeed JSON file, or Accelerate's YAML and the JSON file that it names.
/// Throws Failure, with the line where there is one.
Settings readSettings(const QString& path);

} // namespace opwright
