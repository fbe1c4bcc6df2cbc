#pragma once

#include "core/base/host.h"
#include "core/model/situation.h"

namespace opwright {

// Both give a situation with only the request, the machine and the environment. They throw Failure.

Situation inspectEnvironment(const Request& request, const Context& context);
/// The request's `python` becomes the base interpreter, which stands in until the new environment
/// exists.
Situation foreseeNewEnvironment(const Request& request, const Context& context);

} // namespace opwright
