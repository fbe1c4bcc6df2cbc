#pragma once

#include "wheel_build.h"

namespace opwright {

/// `pip wheel` without build isolation: slow, but it is exactly upstream's build.
OpFailures buildWithPip(WheelBuild& build);

/// Runs one whole build by the package's own means, which prints to the sink and returns whether it
/// succeeded.
using OwnBuild = std::function<bool(const Variables&, const LineSink&)>;

/// Has it keep to the plan's architectures and CPU level, and tries again where a cure applies.
OpFailures buildByOwnMeans(WheelBuild& build, const OwnBuild& run);

} // namespace opwright
