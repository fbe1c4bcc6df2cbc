#pragma once

#include "wheel_build.h"

/// Shortcuts for a compile that a package's own build starts, as CMake does. The compiler's shim
/// gives the command to a copy of Opwright, and runs it as it stands if that copy fails.
namespace opwright::quick_compile {

/// The first argument of the copy. The file with the settings and the compile's words follow it.
constexpr QLatin1StringView command("compile-with-shortcuts");

QJsonObject settingsFor(const WheelBuild& build, const QString& folder);
/// The file in which the copies say what they have done, for the log.
QString notesIn(const QString& folder);

/// With these arguments, it ends the program. The status is 0 only if the object has been made.
void runIfAsked(const QStringList& arguments, const CancelToken& cancel);

} // namespace opwright::quick_compile
