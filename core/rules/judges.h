#pragma once

#include "core/model/assessment.h"

namespace opwright {

/// The packages that the goal needs and the environment lacks, or has in an unsuitable version.
QList<Requirement> missingRequirements(const Situation& situation, const Toolchain& toolchain);

/// What is wrong with the Python environment itself, whichever ops are chosen.
Findings judgeEnvironment(const Situation& situation, const QList<Requirement>& missing);

/// What the user should know before this release takes the place of the one that they have.
Findings judgeReplacement(const Situation& situation, const Toolchain& toolchain);

/// Where the user's own Python would import another copy than the one in `folder`.
Findings shadowProblem(const Environment& environment, const QString& folder);

/// Windows cannot replace an op that a running Python has loaded.
Findings filesInUseProblem(const Environment& environment);

/// Nothing if its torch imports.
Findings torchProblem(const Environment& environment);

/// An install that is running or was interrupted; until it ends, nothing else can be judged.
Findings openInstallProblem(const Environment& environment);
/// Ops that were built for another torch than the environment has now.
Findings staleOpsProblem(const Environment& environment);
Known<Fact::Built, Fact::Torch> torchDifference(const InstalledPackage& built,
                                                const TorchBuild& torch);

/// What the machine itself puts in the way of a build or of the runs after it.
Findings judgeMachine(const Situation& situation);

/// The newest proven release that goes with this Python and torch; null if none does.
Version suitableRelease(const Situation& situation, const Toolchain& toolchain);

/// Adds what is wrong with the toolchain's release, accelerator, toolkit, compiler and
/// architectures to its three lists of findings.
void judgeToolchain(const Situation& situation, Toolchain& toolchain);

/// Whether the kernels that this release builds for these architectures run on that GPU.
bool builtCodeRunsOn(const QStringList& architectures, const Version& release, const Gpu& gpu,
                     const Package& package);

/// torch's own CUDA version, or the oldest later one of that major version that goes with the
/// toolchain's MSVC toolset. Null if there is none.
Version toolkitToGet(const Situation& situation, const Toolchain& toolchain);

/// Adds what is wrong with the toolchain's MSVC toolset: for torch, and with the toolkit, which
/// must accept it and be accepted by it.
void judgeMsvc(const Situation& situation, Toolchain& toolchain);

} // namespace opwright
