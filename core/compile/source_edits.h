#pragma once

#include "core/model/releases.h"

namespace opwright {

// `folder` is Opwright's own copy of a source. Its links can lead to the user's files, so nothing
// here writes through one. An edit keeps every other byte, whatever the file's encoding. All throw
// WriteError.

void writeIntoCopy(const QString& folder, const QString& name, const QByteArray& content);

/// Applies the corrections' edits and added files.
void editSource(const QString& folder, const QList<Correction>& corrections);

/// Applies the edits to one file, and returns whether that changed it. With a compiler's `errors`,
/// they apply only on the lines which those name.
bool editFile(const QString& folder, const QString& name, const QList<SourceEdit>& edits,
              const std::optional<QString>& errors = std::nullopt);

/// Has each file that an edit has changed, as it was before.
QString folderOfUnedited(const QString& folder);

/// Relative to `folder`, and not behind links to folders.
QStringList filesOfCopy(const QString& folder);

} // namespace opwright
