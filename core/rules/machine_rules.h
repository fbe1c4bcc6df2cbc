#pragma once

#include "core/model/situation.h"

namespace opwright {

/// What the machine itself puts in the way of a build or of the runs after it.
Findings judgeMachine(const Situation& situation);

} // namespace opwright
