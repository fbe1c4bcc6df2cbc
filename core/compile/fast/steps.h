#pragma once

#include "scheduler.h"
#include "units.h"

namespace opwright {

/// The commands for these units. Writes the trimmed headers and merged sources that the commands
/// read.
QList<Step> compileSteps(const QList<Unit>& units, const BuildIdentity& identity,
                         const WheelBuild& build, int jobs);

/// Only runs the preprocessor on setup.py's own command. Threads may call it.
ProcessResult triedHeadersOf(const Unit& unit, const WheelBuild& build);
/// The folder and the variables in which steps run.
Command placeForSteps(const WheelBuild& build);

/// Where the compiler lists the headers that it has read.
QString dependencyFileOf(const QString& output);

Step linkStep(const ModuleCommands& module, const QList<Unit>& units);
QString modulePath(const ModuleCommands& module);

/// Compiles and links the modules as one graph, reusing cached objects. A shortcut that fails is
/// replaced by the plain commands.
/// A file that fails in a known way gets its cure. Each op that is not in the result has its module
/// at modulePath(). Notes the build's inputs.
OpFailures buildModules(QList<ModuleCommands> modules, WheelBuild& build);

} // namespace opwright
