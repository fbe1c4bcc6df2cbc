#pragma once

#include "core/runtime/job_context.h"

namespace opwright {

struct Proof {
    QList<OpResult> ops;
    Findings findings;
};

/// Loads and runs each op of the copy in `folder`, in a process of its own that cannot compile
/// anything. `install` puts that copy there, while torch is being imported.
Proof verifyOps(const Environment& environment, const QString& folder, const QString& accelerator,
                const QStringList& ops, const Machine& machine, JobContext& context,
                const std::function<void()>& install = {});

/// Expands presets and "all" for what is installed. No names means all.
QStringList opsToVerify(const InstalledPackage& installed, const QStringList& names,
                        const Package& package);

/// The same for these modules of a package that was found by them. With `withImport`, it also
/// imports the package itself.
Proof verifyExtension(const InstalledPackage& extension, const QStringList& modules,
                      bool withImport, const Environment& environment, const Machine& machine,
                      JobContext& context);

} // namespace opwright
