#pragma once

#include "core/model/assessment.h"

namespace opwright {

/// Why these packages, or any, cannot be put into the environment.
Findings installProblem(const Situation& situation, const QStringList& names);
/// What is wrong with the Python environment itself, whichever ops are chosen.
Findings judgeEnvironment(const Situation& situation, const Toolchain& toolchain,
                          const QList<Requirement>& missing);
/// Nothing if its torch imports.
Findings torchProblem(const Environment& environment, const Machine& machine);
/// A finding for each requirement that does not import, unless it is to be replaced.
Findings brokenRequirementProblem(const Environment& environment,
                                  const QList<Requirement>& replaced);
/// An install that is running or was interrupted; until it ends, nothing else can be judged.
Findings openInstallProblem(const Environment& environment);

} // namespace opwright
