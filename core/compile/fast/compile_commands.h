#pragma once

#include "module_commands.h"

#include <QJsonArray>

namespace opwright {

/// The entries of a compile_commands.json, with the paths of the user's own checkout.
QJsonArray compileCommandsOf(const QList<ModuleCommands>& modules, PathAliases aliases,
                             const PackagePlan& plan);

} // namespace opwright
