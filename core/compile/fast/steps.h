#pragma once

#include "ninja.h"
#include "units.h"

namespace opwright {

/// The commands for these units. Writes the trimmed headers and merged sources that the commands
/// read.
QList<Step> compileSteps(const QList<Unit>& units, const BuildIdentity& identity,
                         const Workshop& workshop, int jobs);

/// The workshop's, without those that the commands already hold.
Variables variablesForSteps(const Workshop& workshop);

/// Where the compiler lists the headers that it has read.
QString dependencyFileOf(const QString& output);

Step linkStep(const Recipe& recipe, const QList<Unit>& units);
QString modulePath(const Recipe& recipe);

/// Compiles and links the recipes as one graph, reusing cached objects. A shortcut that fails is
/// replaced by the plain commands, and a compiler killed for memory is retried with fewer jobs.
/// Each op that is not in the result has its module at modulePath(). Notes the workshop's inputs.
OpFailures buildModules(const QList<Recipe>& recipes, Workshop& workshop);

} // namespace opwright
