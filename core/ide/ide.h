#pragma once

#include <QStringList>

#include <functional>
#include <optional>

namespace opwright {

struct IdeInterpreter {
    QString ide;
    QString program;
    bool isRemote = false; ///< Over SSH, or in WSL or a container.
};

/// A menu entry that starts Opwright. Its arguments may hold the IDE's macros.
struct IdeEntry {
    QString title;
    QString program;
    QStringList arguments;
};

/// Whether an entry is exactly one that Opwright writes. Any other is the user's, whatever its
/// name.
using OwnEntryTest = std::function<bool(const IdeEntry&)>;

struct FileChange {
    QString path;
    std::optional<QByteArray> content; ///< Nothing to remove the file.
    QByteArray before;                 ///< What it was made from.
};

} // namespace opwright
