#pragma once

#include "core/model/project.h"

namespace opwright {

QByteArray withPinInRequirements(const Project& project, const WheelPin& pin);
QByteArray withoutPinInRequirements(const Project& project, const QString& package);

} // namespace opwright
