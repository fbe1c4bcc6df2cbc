#pragma once

#include "core/model/file_change.h"

namespace opwright {

/// Makes `entries` Opwright's tasks, and keeps every other byte of tasks.json.
QList<FileChange> changesForVscode(const QList<IdeEntry>& entries, const OwnEntryTest& isOwn,
                                   const QString& project);

} // namespace opwright
