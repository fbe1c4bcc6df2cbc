#pragma once

#include "core/build/build.h"
#include "ninja.h"
#include "units.h"

namespace opwright {

/// The commands for these units, and for any precompiled headers that they share. Writes the
/// trimmed headers and merged sources that the commands read.
QList<Step> compileSteps(const QList<Unit>& units, const BuildIdentity& identity,
                         const Workshop& workshop, int jobs);

/// The workshop's, without those that the commands already hold.
Variables variablesForSteps(const Workshop& workshop);

/// Where the compiler lists the headers that it has read.
QString dependencyFileOf(const QString& output);

Step linkStep(const Recipe& recipe, const QList<Unit>& units);
QString modulePath(const Recipe& recipe);

} // namespace opwright
