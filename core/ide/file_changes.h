#pragma once

#include "core/model/file_change.h"
#include "core/model/finding.h"

namespace opwright {

/// Empty if there is no such file. Throws Failure with that cause if the file cannot be read.
QByteArray readIdeFile(const QString& path, Cause cause = Cause::IdeFileUnreadable);
/// Throws Failure and changes nothing if a file is no longer what its change was made from.
void applyFileChanges(const QList<FileChange>& changes);

} // namespace opwright
