#pragma once

#include "core/model/assessment.h"

namespace opwright {

/// The package's requirements that hold in this environment, with this toolchain.
QList<PackageRequirement> requirementsFor(const Situation& situation, const Toolchain& toolchain);
/// The requirements that the goal needs, without the request's own packages.
QList<Requirement> neededRequirements(const Situation& situation, const Toolchain& toolchain);
/// The needed requirements that the environment does not meet. torch is never among them.
QList<Requirement> missingRequirements(const Situation& situation, const Toolchain& toolchain);
/// All the lines of each package of which one line is not met, so that the installer keeps every
/// bound.
QList<Requirement> unmetAmong(const QList<Requirement>& requirements,
                              const RequirementStates& states, const Environment& environment);
/// A warning for each requirement on torch that the environment's torch does not meet.
Findings unmetTorchRequirements(const QList<Requirement>& requirements,
                                const RequirementStates& states, const Environment& environment);

} // namespace opwright
