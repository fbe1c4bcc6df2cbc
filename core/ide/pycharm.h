#pragma once

#include "core/base/host.h"
#include "core/model/file_change.h"

namespace opwright {

/// Opwright's External Tools are a group with a file of its own.
QList<FileChange> changesForPycharm(const QList<IdeEntry>& entries, const OwnEntryTest& isOwn,
                                    const Host& host);

} // namespace opwright
