#pragma once

#include "proof_processes.h"

namespace opwright {

struct Proof {
    QList<OpResult> ops;
    Findings findings;
};

/// Loads and runs each op of the copy in `folder`, in a process of its own that cannot compile
/// anything. It starts importing torch at once, so that copy can still be built and installed.
class OpsProver {
public:
    /// `ops` is how many to expect. `coming` is the release that is yet to be installed, if any.
    OpsProver(const Environment& environment, const QString& folder, const QString& accelerator,
              qsizetype ops, const Version& coming, const Machine& machine, JobContext& context);

    /// Once.
    Proof prove(const QStringList& ops);

private:
    ProofProcesses m_processes;
    Findings m_findings;
    JobContext& m_context;
};

/// Expands presets and "all" for what is installed. No names means all.
QStringList opsToVerify(const InstalledPackage& installed, const QStringList& names,
                        const Package& package);

/// The same for these modules of a package that was found by them. It also imports the package
/// itself.
Proof verifyExtension(const InstalledPackage& extension, const QStringList& modules,
                      const Environment& environment, const Machine& machine, JobContext& context);
/// Whether Python finds one of these names, and imports all that it finds, for a package with those
/// modules.
bool isImportable(const QString& name, const QStringList& modules, const Environment& environment,
                  JobContext& context);

} // namespace opwright
