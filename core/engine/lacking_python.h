#pragma once

#include "core/base/host.h"
#include "core/model/assessment.h"

namespace opwright {

/// Where a new environment's Python is given as a version, puts an interpreter in its place. Throws
/// Failure.
Request withBasePython(Request request, const Context& context);

/// Runs `assess`. If that fails for want of a Python that Opwright can fetch, the answer is an
/// assessment with only that finding, so that it is fixed like any other.
Assessment offeringPython(const Request& request, const Context& context,
                          const std::function<Assessment()>& assess);

} // namespace opwright
