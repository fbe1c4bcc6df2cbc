#pragma once

#include "core/compile/wheel_build.h"

namespace opwright {

/// Runs setup.py once and does its compiling for it. `prepareSource` is called while torch is
/// being imported for that. See docs/build-internals.md.
OpFailures buildFast(WheelBuild& build, const std::function<void()>& prepareSource);

} // namespace opwright
