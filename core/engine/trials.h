#pragma once

#include "core/base/host.h"
#include "core/model/results.h"
#include "probe_results.h"

namespace opwright {

/// Chooses the package's toolchain and judges it. The compiler and nvcc must build a small file,
/// and a tool that cannot is passed over for the next, unless the user chose it.
PackageAssessment judgeWithTrials(const Situation& situation, const Context& context,
                                  ProbeResults& probed, const JobObserver& observer);

} // namespace opwright
