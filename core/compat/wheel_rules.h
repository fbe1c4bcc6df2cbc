#pragma once

#include "verdicts.h"

namespace opwright {

/// In place of `judge`, where a wheel is installed that was built earlier. It asks for no compiler.
Assessment judgeWheel(const Situation& situation, const WheelContents& wheel);

} // namespace opwright
