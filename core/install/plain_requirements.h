#pragma once

#include "core/job/job_context.h"
#include "transaction.h"

namespace opwright {

// The packages that a plan's own packages require, which pip or uv installs. All of these throw
// Failure.

/// The pins of all that the plan's requirements add or replace. Asks the package index, and changes
/// nothing.
QStringList resolveRequirements(const Plan& plan, const Context& context);
void installRequirements(const Plan& plan, Transaction& transaction, JobContext& context);
/// Adds those of a wheel's requirements that the plan could not name. Returns warnings for what it
/// leaves.
Findings installLateRequirements(const Plan& plan, const QList<Requirement>& ofWheel,
                                 Transaction& transaction, JobContext& context);

} // namespace opwright
