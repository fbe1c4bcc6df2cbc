#pragma once

#include "core/install/transaction.h"
#include "core/job/job_context.h"
#include "engine.h"

namespace opwright {

/// Builds and installs a plan's packages, within the transaction if that has been begun.
using PackagesJob = std::function<void(const Plan&, std::optional<Transaction>&)>;

/// Lays a plan's groundwork, and then has its packages supplied for the environment that has really
/// come of that. In an environment that was there, all of it stays or none. Throws Failure.
void runSetup(const Plan& shown, const Engine& engine, const PackagesJob& supply,
              JobContext& context, JobResult& result);

} // namespace opwright
