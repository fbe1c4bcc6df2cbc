#pragma once

#include "core/base/host.h"
#include "core/model/results.h"
#include "probe_results.h"

namespace opwright {

/// Chooses the package's toolchain and judges it. The compiler and nvcc must build a small file,
/// and a tool that cannot is passed over for the next, unless the user chose it.
PackageAssessment judgeWithTrials(const Situation& situation, const Context& context,
                                  ProbeResults& probed, const JobObserver& observer);
/// Tries the nvcc that is likely to be chosen, while torch is still being imported. A trial that
/// has passed is remembered, so a right guess spares the wait and a wrong one changes nothing.
void tryNvccAhead(Situation situation, const Context& context);

} // namespace opwright
