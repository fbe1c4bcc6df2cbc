#pragma once

#include "core/model/plan.h"

namespace opwright {

Phrases changesOf(const Plan& plan);

} // namespace opwright
