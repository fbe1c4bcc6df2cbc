#pragma once

#include "core/model/assessment.h"

namespace opwright {

/// Whether the libraries can be probed with it.
bool hasUsableCompiler(const Toolchain& toolchain);

} // namespace opwright
