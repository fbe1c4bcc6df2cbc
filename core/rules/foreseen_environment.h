#pragma once

#include "core/model/groundwork.h"

namespace opwright {

/// Gives the environment the packages and the torch that it will have.
void foreseeEnvironment(Groundwork& work);

} // namespace opwright
