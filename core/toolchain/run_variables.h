#pragma once

#include "core/base/host.h"
#include "core/model/plan.h"

namespace opwright {

/// The variables that a command of the user's needs besides their own, to run in the plan's
/// environment with its toolchain and the general corrections. Throws WriteError.
QMap<QString, QString> variablesForCommands(const PackagePlan& plan, const Context& context);

} // namespace opwright
