#pragma once

#include "core/job/job_context.h"
#include "transaction.h"

namespace opwright {

/// Makes the venv and installs torch. Leaves no half-made environment behind, unless it is killed.
void createEnvironment(const Situation& situation, JobContext& context);
void installWheel(const PackagePlan& plan, const QString& wheel, Transaction& transaction,
                  JobContext& context);

} // namespace opwright
