#pragma once

#include "core/compat/choices.h"
#include "core/diagnosis/finding.h"

namespace opwright {

/// Throws Failure unless it is a folder.
void requireProject(const QString& project);

/// Sets the interpreter that the project's IDE uses, or else its one environment; and, unless ops
/// are chosen, its one DeepSpeed configuration. Reads files and runs nothing. Returns what the
/// user should know about it. Throws Failure.
Findings chooseForProject(Choices& choices, const QString& project, bool withConfig = true);

} // namespace opwright
