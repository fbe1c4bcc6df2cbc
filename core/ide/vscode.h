#pragma once

#include "ide.h"

namespace opwright {

std::optional<IdeInterpreter> vscodeInterpreterOf(const QString& project);

/// Makes `entries` Opwright's tasks, and keeps every other byte of tasks.json. Throws Failure.
QList<FileChange> changesForVscode(const QList<IdeEntry>& entries, const OwnEntryTest& isOwn,
                                   const QString& project);

} // namespace opwright
