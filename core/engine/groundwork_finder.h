#pragma once

#include "core/base/host.h"
#include "core/model/groundwork.h"
#include "core/model/phrase.h"
#include "probe_results.h"

namespace opwright {

/// What a setup has to do for the request's project, with each package that Opwright is to supply
/// in the request of its situation. It changes nothing outside Opwright's own folders, and runs
/// nothing of the project's. Throws Failure.
Groundwork findGroundwork(const Request& request, const Context& context, ProbeResults& probed);

} // namespace opwright
