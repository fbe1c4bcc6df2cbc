#pragma once

#include "core/runtime/job_context.h"

namespace opwright {

struct Proof {
    QList<OpResult> ops;
    Findings findings;
};

/// Loads and runs each op of the copy in `folder`, in a fresh process that cannot
/// compile anything.
Proof verifyOps(const Environment& environment, const QString& folder, const QString& accelerator,
                const QStringList& ops, const Machine& machine, JobContext& context);

/// Expands presets and "all" for what is installed. No names means all.
QStringList opsToVerify(const InstalledPackage& installed, const QStringList& names,
                        const Package& package);

} // namespace opwright
