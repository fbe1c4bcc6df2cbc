#pragma once

#include "button.h"
#include "layout.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTimer>

namespace opwright::gui {

/// The hint is also what a screen reader calls it.
QLineEdit* textField(const QString& name, const QString& hint);
/// Ctrl+F goes to it, and Escape empties it.
QLineEdit* searchField(const QString& name, const QString& hint);
QCheckBox* checkBox(const QString& name, const QString& text, bool isChecked);
/// Read-only unless made otherwise, in a fixed font and unwrapped.
QPlainTextEdit* textView(const QString& name, const QString& title);

enum class PathKind { File, Folder };
/// `edit` with a Browse button. Picking a path counts as typing it.
Row* withBrowseButton(QLineEdit* edit, PathKind kind);

/// A list of titles that stand for values.
class Picker : public QComboBox {
public:
    using Entries = QList<std::pair<QString, QString>>; ///< Each is a value and its title.

    /// A `chosen` value that is not among them is added.
    Picker(const QString& name, const Entries& entries, const QString& chosen);

    /// What is typed then stands for itself.
    Picker* typable();
    QString value() const;
};

/// For lists of the GPUs to build for.
QStringList commonGpus();

/// Calls `judge` once typing has rested. Each key starts it again.
struct TypingPause : QTimer {
    explicit TypingPause(const std::function<void()>& judge);
};

} // namespace opwright::gui
