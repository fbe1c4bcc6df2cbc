#pragma once

#include "core/model/assessment.h"

namespace opwright {

/// torch's own CUDA version, or the oldest later one of that major version that goes with the
/// toolchain's MSVC toolset. Null if there is none.
Version toolkitToGet(const Situation& situation, const Toolchain& toolchain);
/// Adds what is wrong with the toolchain's MSVC toolset: for torch, and with the toolkit, which
/// must accept it and be accepted by it.
void judgeMsvc(const Situation& situation, Toolchain& toolchain);

} // namespace opwright
