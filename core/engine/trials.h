#pragma once

#include "core/model/assessment.h"
#include "core/runtime/host.h"
#include "memory.h"

namespace opwright {

/// Like chooseToolchain, but the compiler and nvcc must also build a small file. A tool that
/// cannot is passed over for the next, unless the user chose it.
Toolchain chooseWorkingToolchain(const Situation& situation, const Context& context,
                                 Memory& memory);
LibraryGaps gapsOf(const Situation& situation, const Toolchain& toolchain, const Context& context,
                   Memory& memory);

} // namespace opwright
