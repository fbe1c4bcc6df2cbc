#pragma once

#include "core/base/host.h"
#include "core/model/situation.h"
#include "probe_results.h"

namespace opwright {

/// Has the situation take that wheel's release, requirements and modules.
void adoptWheel(Situation& situation, WheelContents contents);

/// For a package from an index whose release has been chosen. Ranks keeping what is installed, then
/// a published wheel, and has the situation take the first that will do. It downloads no wheel.
/// Returns false if the package has to be built, and notes why. Throws Failure for a faulty file of
/// the user's.
bool spareBuild(Situation& situation, const Context& context, ProbeResults& probed,
                const std::function<void(const Phrase&)>& noteChecking);

} // namespace opwright
