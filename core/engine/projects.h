#pragma once

#include "core/install/transaction.h"
#include "core/runtime/job_context.h"

namespace opwright {

/// The situation's project, with what its files say. Throws Failure for a broken one, unless the
/// user has asked to leave the project alone.
std::optional<Project> projectOf(const Situation& situation, const Context& context);

/// Has the plan's project keep the wheel, and returns the copy's path. Throws Failure, and then
/// leaves the project as it was.
QString pinWheel(const Plan& plan, const QString& wheel, Transaction& transaction,
                 JobContext& context);

} // namespace opwright
