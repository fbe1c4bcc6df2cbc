#pragma once

#include "core/model/situation.h"

namespace opwright {

/// A log's findings, as the environment that it came from confirms, narrows or rules them out.
Findings checkedAgainst(const Findings& ofLog, const Situation& here);

} // namespace opwright
