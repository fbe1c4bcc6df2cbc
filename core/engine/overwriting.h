#pragma once

#include "core/base/host.h"
#include "core/formats/owners.h"
#include "core/model/plan.h"

namespace opwright {

// An install names the files of other packages that it replaces. A wheel shows them beforehand. A
// build shows them only once it is done, so its job stops there and is reviewed again.

Owners knownOverwrites(const Situation& situation, const Context& context);

/// Throws Failure unless the plan's review has named them all. The next review will.
void requireShown(const Owners& all, const PackagePlan& plan, const Context& context);

} // namespace opwright
