#pragma once

#include "core/model/situation.h"

namespace opwright {

/// Whether a wheel suits this environment and this machine.
Findings judgeWheel(const Situation& situation, const WheelContents& wheel);

} // namespace opwright
