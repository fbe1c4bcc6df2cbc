#pragma once

#include "core/model/project.h"

namespace opwright {

/// The project's manifest with the wheel in it. Both throw Failure.
QByteArray withPinInToml(const Project& project, const WheelPin& pin);

} // namespace opwright
