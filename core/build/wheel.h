#pragma once

#include "core/plan/plan.h"

#include <QJsonObject>

namespace opwright {

/// The dotted names of the compiled modules in a wheel. Throws Failure if it cannot be read.
QStringList modulesInWheel(const QString& wheel);

/// Of any DeepSpeed wheel, whatever built it. Throws Failure if it is none, or is unsafe to unpack.
WheelContents inspectWheel(const QString& wheel);

/// Copies the wheel to the plan's output folder or else the cache, with its manifest and checksum
/// beside it. Returns the new path.
QString deliverWheel(const QString& wheel, QJsonObject manifest, const Plan& plan);

} // namespace opwright
