#pragma once

#include "core/job/job_context.h"
#include "core/model/fix.h"

namespace opwright {

/// Does the remedy's work outside the plan; the user must have agreed. Throws Failure or Cancelled,
/// and then leaves no half-filled tool folder.
void applyRemedy(const Remedy& remedy, const Situation& situation, Elevation elevation,
                 JobContext& context);
/// The program and arguments that install system packages.
QStringList elevatedInstall(const Machine& machine, const QStringList& packages,
                            Elevation elevation);

} // namespace opwright
