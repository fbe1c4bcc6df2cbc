#pragma once

#include "ide.h"

namespace opwright {

std::optional<IdeInterpreter> pycharmInterpreterOf(const QString& project);

/// Opwright's External Tools are a group with a file of its own. Throws Failure.
QList<FileChange> changesForPycharm(const QList<IdeEntry>& entries, const OwnEntryTest& isOwn);

} // namespace opwright
