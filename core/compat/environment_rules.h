#pragma once

#include "toolchain.h"

namespace opwright {

/// The packages that the goal needs and the environment lacks, or has in an unsuitable version.
QList<Requirement> missingRequirements(const Situation& situation, const Toolchain& toolchain);

/// What is wrong with the Python environment itself, whichever ops are chosen.
Findings judgeEnvironment(const Situation& situation, const QList<Requirement>& missing);

/// What the user should know before this release takes the place of the DeepSpeed that they have.
Findings judgeReplacement(const Situation& situation, const Toolchain& toolchain);

/// Where the user's own Python would import another DeepSpeed than the one in `folder`.
std::optional<Finding> shadowProblem(const Environment& environment, const QString& folder);

/// Windows cannot replace an op that a running Python has loaded.
std::optional<Finding> filesInUseProblem(const Environment& environment);

/// Nothing if its torch imports.
std::optional<Finding> torchProblem(const Environment& environment);

/// An install that is running or was interrupted; until it ends, nothing else can be judged.
std::optional<Finding> openInstallProblem(const Environment& environment);
/// Ops that were built for another torch than the environment has now.
std::optional<Finding> staleOpsProblem(const Environment& environment);
/// The facts "built" and "torch".
Facts torchDifference(const InstalledDeepSpeed& built, const TorchBuild& torch);

} // namespace opwright
