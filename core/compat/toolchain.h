#pragma once

#include "choices.h"
#include "core/catalog/releases.h"
#include "core/config/config_ops.h"
#include "core/diagnosis/finding.h"
#include "core/discovery/inventory.h"

namespace opwright {

/// The facts that choosing and judging work from; nothing here touches the machine.
struct Situation {
    Choices choices;
    Machine machine;
    Environment environment;
    Version sourceRelease; ///< Of `choices.source`.
    std::optional<CudaToolkit> chosenToolkit;
    std::optional<Compiler> chosenCompiler;
    QList<ConfiguredOp> configuredOps;
    std::optional<WheelContents> wheel; ///< Of `choices.wheel`.
};

struct Toolchain {
    QString accelerator;
    Version release;
    QStringList architectures;
    std::optional<CudaToolkit> toolkit;
    std::optional<Compiler> compiler;
    QStringList reasons;       ///< Why these were chosen.
    Findings findings;         ///< Concern every op.
    Findings cudaFindings;     ///< Concern the ops that use the toolkit.
    Findings nvccFindings;     ///< Concern the ops that have GPU kernels.
    bool lacksToolkit = false; ///< The ops are for cuda, and no toolkit suits torch.

    bool usesMsvc() const { return compiler && compiler->isMsvc(); }
};

/// Obeys what the user chose, picks the rest to suit it, and judges the result.
Toolchain chooseToolchain(const Situation& situation);

Combination combinationOf(const Environment& environment, const Toolchain& toolchain);

/// One sentence on the CUDA versions of the driver, torch and the toolkit.
QString describeCudaVersions(const Situation& situation, const Toolchain& toolchain);

} // namespace opwright
