#pragma once

#include "core/base/host.h"
#include "core/model/situation.h"
#include "probe_results.h"

namespace opwright {

// Both give a situation with only the request, the machine and the environment. They throw Failure.

Situation inspectEnvironment(const Request& request, const Context& context);

/// Adds the toolkit and the compiler that the user has named.
void inspectChosenTools(Situation& situation, const ToolChoices& tools, const Context& context,
                        ProbeResults& probed);
/// The request's `python` becomes the base interpreter, which stands in until the new environment
/// exists.
Situation foreseeNewEnvironment(const Request& request, const Context& context);
/// An interpreter of that minor version that can make an environment. Throws Failure.
QString basePythonOf(const Version& version, const Context& context);

} // namespace opwright
