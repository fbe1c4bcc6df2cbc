#pragma once

#include "core/install/transaction.h"
#include "core/projects/project_change.h"

#include <list>

namespace opwright {

/// The situation's project, with what its files say. Throws Failure for a broken one, unless the
/// user has asked to leave the project alone.
std::optional<Project> projectOf(const Situation& situation, const Context& context);

/// The project of a folder, which may be empty, before the machine is known. Broken files are
/// passed over.
std::optional<Project> projectFor(const QString& folder, const QString& package,
                                  const Environment& environment, const Context& context);

/// Has the plan's project keep the result's wheel, and returns the copy's path. The change that it
/// puts at the front of `pins` undoes that unless it is committed. Throws Failure.
QString pinWheel(const PackagePlan& plan, PackageResult& result, std::list<ProjectChange>& pins,
                 Transaction& transaction, bool isLast, JobContext& context);

} // namespace opwright
