#pragma once

#include "module_commands.h"

namespace opwright {

/// nvcc's flags with the chosen architectures in place of a module's own. One of its own such as
/// 90a or 100f keeps its letter. Those that are older than all of its own are left out, unless they
/// are `required`. A module that serves none keeps its flags.
QStringList withArchitectures(const QStringList& flags, const QStringList& chosen,
                              const QStringList& required = {});

/// Has the modules together hold code for every chosen architecture. Some packages have a module
/// for each kind of GPU, and each of those stays with its own. Returns the architectures that
/// there will be code for.
QStringList fitArchitectures(QList<ModuleCommands>& modules, const QStringList& chosen);

} // namespace opwright
