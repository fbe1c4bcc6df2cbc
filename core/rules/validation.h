#pragma once

#include "core/model/package.h"
#include "core/model/request.h"

namespace opwright {

/// Throws Failure for a name that is no op or preset of the package.
void validateOps(const Wanted& wanted, const Package& package);
/// Throws Failure for a value that no machine could accept.
void validate(const ToolChoices& tools, const Wanted& wanted, const Package& package);

} // namespace opwright
