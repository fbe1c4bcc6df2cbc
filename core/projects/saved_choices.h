#pragma once

#include "core/model/plan.h"

namespace opwright {

/// What was built, and of how it was built only what the user chose.
QJsonObject choicesToSave(const PackagePlan& plan);
/// The project's saved choices, with the part of the plan's that holds on a colleague's machine
/// too.
QJsonObject choicesToShare(const PackagePlan& plan, const Project& project, const WheelPin& pin);
/// The choices that the installed package was built with; empty if Opwright has not installed it.
/// Throws Failure.
QJsonObject choicesInMetadata(const Environment& environment, const QString& name);

/// The folder or git address that the project's choices build the package from; empty if none.
QString sharedSourceOf(const Project& project);

// Both fill what the request and its entry for the package leave open, but not the engine. They
// throw Failure.

void applySavedChoices(const QJsonObject& saved, const Package& package, Request& request,
                       Wanted& wanted);
/// A project's choices give no compiler, toolkit or launcher.
void applySharedChoices(const Project& project, const Package& package, Request& request,
                        Wanted& wanted);

} // namespace opwright
