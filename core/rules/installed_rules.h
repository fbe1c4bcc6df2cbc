#pragma once

#include "core/model/assessment.h"

namespace opwright {

// What the packages that are installed already mean for a plan.

/// Stale packages, and for an install what keeps the package's present copy from being replaced.
Findings judgeInstalled(const Situation& situation);
/// What the user should know before this release takes the place of the one that they have.
Findings judgeReplacement(const Situation& situation, const Toolchain& toolchain);
/// Where the package's own record shows that its ops are for another torch or other hardware.
Findings staleOpsProblem(const Situation& situation);
/// For any package that has a misfit.
Finding stalePackage(const InstalledPackage& package, const Environment& environment);
/// Where another tool has taken Opwright's last install of the package out.
Findings replacedBuildProblem(const Situation& situation);
/// Where the user's own Python would import another copy of the package than the one in `folder`.
Findings shadowProblem(const Situation& situation, const QString& folder);
/// Windows cannot replace an op that a running Python has loaded.
Findings filesInUseProblem(const Environment& environment, const QStringList& packages);

Known<Fact::Built, Fact::Torch> torchDifference(const BuildFacts& built, const TorchBuild& torch);
Known<Fact::Path, Fact::OnPythonPath, Fact::InUserSite> factsOfShadow(const FolderAhead& folder);

} // namespace opwright
