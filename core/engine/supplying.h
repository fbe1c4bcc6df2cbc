#pragma once

#include "core/install/transaction.h"
#include "core/job/job_context.h"
#include "engine.h"

namespace opwright {

/// Runs the job for a plan's packages. A published wheel is downloaded and judged first. One that
/// fails that or its proof gives way to the next, and then to a build, as far as the plan has
/// consent for those. `sources` has the paths that are known, by package. Throws Failure.
void supplyPackages(const Plan& agreed, const QMap<QString, QString>& sources,
                    std::optional<Transaction>& transaction, const Engine& engine,
                    JobContext& context, JobResult& result);

QList<PackageResult> emptyResultsFor(const Plan& plan);

} // namespace opwright
