#pragma once

#include "wheel_build.h"

namespace opwright {

/// -march=native, or what takes its place at the toolchain's CPU level.
QString nativeFlagFor(const Toolchain& toolchain);

/// The flags that choose the processor's instructions, also the ones that nvcc passes on.
QStringList processorFlagsIn(const QStringList& flags);

/// The instructions, as /proc/cpuinfo names them, that the compiler says it may use under any of
/// these sets of flags.
QStringList instructionsAllowedBy(const QList<QStringList>& flagSets, const WheelBuild& build);

} // namespace opwright
