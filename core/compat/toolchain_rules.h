#pragma once

#include "toolchain.h"

namespace opwright {

/// The newest proven release that goes with this Python and torch; null if none does.
Version suitableRelease(const Situation& situation, const Toolchain& toolchain);

/// Adds what is wrong with the toolchain's release, accelerator, toolkit, compiler and
/// architectures to its three lists of findings.
void judgeToolchain(const Situation& situation, Toolchain& toolchain);

/// Whether the kernels that this release builds for these architectures run on that GPU.
bool builtCodeRunsOn(const QStringList& architectures, const Version& release, const Gpu& gpu);

} // namespace opwright
