#pragma once

#include "core/base/host.h"
#include "core/model/groundwork.h"
#include "declaring_files.h"

namespace opwright {

/// Reads the chosen files for these extras and groups. `python` is any interpreter, which parses
/// setup.py and runs nothing of the project's. Throws Failure.
Declaration readDeclaration(const QString& folder, const DeclaringFiles& files,
                            const SetupChoices& choices, const QString& python,
                            const Context& context);

/// Changes with the chosen extras and groups, and with the content of any file that was read.
QString stampOfDeclaration(const Declaration& declaration);

/// Where the project asks for that package or source: in a line of its own, or else in its lock
/// file. The file is empty if it does not.
Place placeOf(const QString& name, const QString& source, const Declaration& declaration);

/// Where the dependency's release is to come from.
Indexes indexesOf(const Dependency& dependency, const Project& project);

/// The first line of the file that has the name as a word; 0 if none has.
int lineNaming(const QString& name, const QString& file);

} // namespace opwright
