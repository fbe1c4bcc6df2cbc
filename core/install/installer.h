#pragma once

#include "core/job/job_context.h"
#include "transaction.h"

namespace opwright {

/// Has `fill` make an environment in a folder that is empty or half made. It leaves nothing behind
/// if that fails, and a kill leaves the folder marked as half made.
void fillNewEnvironment(const QString& folder, const std::function<void()>& fill);

/// Does on all cores what pip would do on one. As for pip, a file that does not compile is no
/// failure.
void compileBytecode(const Situation& situation, const QString& stage, const Context& context);

/// Makes the venv and installs torch. Leaves no half-made environment behind, unless it is killed.
void createEnvironment(const Situation& situation, JobContext& context);
void installWheel(const PackagePlan& plan, const QString& wheel, Transaction& transaction,
                  JobContext& context);

} // namespace opwright
