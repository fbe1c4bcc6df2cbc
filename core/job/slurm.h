#pragma once

#include "core/base/host.h"
#include "core/model/allocation.h"

namespace opwright {

/// Empty outside a Slurm job. Throws Failure if OPWRIGHT_SLURM has a wrong value.
Allocation findAllocation(const Context& context);
/// The nodes in the answer of `scontrol --details show job`. A name can be a range, as in n[1-4].
QList<NodeShare> nodeRangesIn(const QString& details);
/// What this process may use now. Not every Slurm has control groups that would show its limits.
platform::Resources resourcesWithin(const NodeShare& share);
/// Runs `words` as a step of the job, with all that the job has on that node.
Command stepOn(const QString& node, const QString& job, const QStringList& words, const Host& host);

} // namespace opwright
