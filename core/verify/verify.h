#pragma once

#include "proof_processes.h"

namespace opwright {

struct Proof {
    QList<OpResult> ops;
    Findings findings;
};

/// Loads and runs each op of a package in a process of its own that cannot compile anything. It
/// starts importing torch at once, so the package can still be built and installed meanwhile.
class Prover {
public:
    /// `folder` is where the package is or will be. `expected` is a guess at the number of ops.
    Prover(Situation situation, const QString& folder, Accelerator accelerator, qsizetype expected,
           JobContext& context);

    /// Can be called once. `package` has the ops as they were built.
    Proof prove(const Package& package, const InstalledPackage& installed, const QStringList& ops);

private:
    Situation m_situation;
    ProofProcesses m_processes;
    Findings m_findings;
    JobContext& m_context;
};

/// Expands presets and "all" for what is installed. No names means all.
QStringList opsToVerify(const InstalledPackage& installed, const QStringList& names,
                        const Package& package);
/// Whether Python finds the package, and imports all that it finds of it.
bool isImportable(const InstalledPackage& installed, const Environment& environment,
                  JobContext& context);

} // namespace opwright
