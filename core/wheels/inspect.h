#pragma once

#include "core/formats/binaries.h"
#include "core/model/installed.h"
#include "core/model/package.h"

namespace opwright {

/// What the bytes of each compiled module in a wheel say, by its dotted name. Throws Failure.
QMap<QString, ModuleFacts> inspectModulesIn(const QString& wheel);
/// The architectures of all the wheel's kernels.
QStringList architecturesInWheel(const QString& wheel);
/// Reads any wheel of the package, whatever built it. Throws Failure if it is none, or is unsafe to
/// unpack.
WheelContents inspectWheel(const QString& wheel, const Package& package);
/// The name that a wheel's own begins with; empty if that is no wheel's name.
QString packageOfWheel(const QString& wheel);

} // namespace opwright
