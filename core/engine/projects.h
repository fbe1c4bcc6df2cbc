#pragma once

#include "core/install/project_change.h"
#include "core/install/transaction.h"
#include "core/runtime/job_context.h"

namespace opwright {

/// The situation's project, with what its files say. Throws Failure for a broken one, unless the
/// user has asked to leave the project alone.
std::optional<Project> projectOf(const Situation& situation, const Context& context);

/// The same before anything else is known, and with its broken files passed over. An empty one if
/// there is none.
Project projectFor(const Choices& choices, const Environment& environment, const Context& context);

/// As much of this machine as a marker asks about.
Machine thisSystem();

/// Has the plan's project keep the result's wheel, and returns the copy's path. `change` undoes
/// that unless it is committed. Throws Failure.
QString pinWheel(const Plan& plan, JobResult& result, std::optional<ProjectChange>& change,
                 Transaction& transaction, JobContext& context);

} // namespace opwright
