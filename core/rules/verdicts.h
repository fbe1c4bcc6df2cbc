#pragma once

#include "core/model/assessment.h"

namespace opwright {

/// A wheel that was built earlier asks for no compiler, and `toolchain` is then only what it was
/// built for.
PackageAssessment judge(const Situation& situation, const Toolchain& toolchain,
                        const LibraryGaps& gaps);

} // namespace opwright
