#pragma once

#include "core/compile/wheel_build.h"

namespace opwright {

/// Writes them to the work folder's thin/.
void placeThinHeaders(const WheelBuild& build);
/// Makes a driver's recipe of an extension as setup.py declares it: sources, flags and folders.
QJsonObject withPortableCommands(QJsonObject declared, const WheelBuild& build);

} // namespace opwright
