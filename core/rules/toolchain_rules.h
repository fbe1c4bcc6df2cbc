#pragma once

#include "core/model/assessment.h"

namespace opwright {

/// Adds what is wrong with the toolchain's release, accelerator, toolkit, compiler and
/// architectures to its three lists of findings.
void judgeToolchain(const Situation& situation, Toolchain& toolchain);
bool torchRunsOn(const TorchBuild& torch, const Gpu& gpu);
/// Whether the kernels that the package builds for these architectures run on that GPU.
bool builtCodeRunsOn(const QStringList& architectures, const Gpu& gpu, const Package& package);

} // namespace opwright
