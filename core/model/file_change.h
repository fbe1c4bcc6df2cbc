#pragma once

#include <QStringList>
#include <functional>
#include <optional>

namespace opwright {

struct FileChange {
    QString path;
    std::optional<QByteArray> content; ///< Nothing to remove the file.
    QByteArray before;                 ///< What the content was made from.
};

enum class Ide { Pycharm, Vscode };

/// A menu entry that starts Opwright. Its arguments may hold the IDE's macros.
struct IdeEntry {
    QString title;
    QString program;
    QStringList arguments;
};

/// Whether an entry is exactly one that Opwright writes. Any other is the user's, whatever its
/// name.
using OwnEntryTest = std::function<bool(const IdeEntry&)>;

/// Adding Opwright's entries to an IDE, or removing them if there are none.
struct IdeChange {
    Ide ide;
    QList<IdeEntry> entries;
    QList<FileChange> files; ///< Empty if nothing needs to change.
};

} // namespace opwright
