#pragma once

#include "core/model/results.h"

namespace opwright {

/// Throws Failure unless the name ends in .html, .md, .json or .zip and can be written.
void checkReportPath(const QString& path);
/// In the form that the name's ending asks for. Throws Failure.
void saveReport(const SetupReport& report, const QString& path);
/// The data of a report that was saved as .json, .html or .zip, whatever its name is now. Throws
/// Failure.
QJsonObject loadReport(const QString& path);

} // namespace opwright
