#pragma once

#include "core/discovery/inventory.h"
#include "core/job/context.h"

namespace opwright {

struct Proof {
    QList<OpResult> ops;
    Findings findings;
};

/// Loads and runs each op of the DeepSpeed in the folder `package`, in a fresh process that cannot
/// compile anything.
Proof verifyOps(const Environment& environment, const QString& package, const QString& accelerator,
                const QStringList& ops, const Machine& machine, JobContext& context);

/// Expands presets and "all" for an installed DeepSpeed. No names means all.
QStringList opsToVerify(const InstalledDeepSpeed& installed, const QStringList& names);

} // namespace opwright
