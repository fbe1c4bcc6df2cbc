#pragma once

#include "core/base/host.h"
#include "core/model/environment.h"

namespace opwright {

/// Asks `packaging`, in `python`, how the environment's packages meet each requirement. That is the
/// environment's own interpreter, or the one that it will be made from. Throws Failure.
RequirementStates statesOf(const QList<Requirement>& requirements, const QString& python,
                           const Environment& environment, const Context& context);

} // namespace opwright
