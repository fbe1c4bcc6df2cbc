#pragma once

#include "text_panel.h"
#include "theme.h"

#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace opwright::gui {

// A widget's `name` is what tests find it by, and its `title` is what a screen reader calls it.

/// Wraps, and never reads its text as markup.
QLabel* plainLabel(const QString& name, const QString& text = {});
void emphasise(QWidget* widget, double scale);
/// Enter stays with the window's default button.
QPushButton* plainButton(const QString& name, const QString& text);
/// Ctrl+F goes to it.
QLineEdit* searchField(const QString& name, const QString& placeholder);
void copyAndSaySo(const QString& text, QWidget* beside);
void paintEmptyState(QWidget* viewport, const QString& text);

/// How long typing must rest before what was typed is judged.
constexpr int typingPauseMs = 400;

enum class PathKind { File, Folder };
/// `edit` with a Browse button. Picking a path counts as typing it.
QWidget* withBrowseButton(QLineEdit* edit, const QString& title, PathKind kind);

/// Read-only unless made otherwise, in a fixed font and unwrapped.
QPlainTextEdit* textView(const QString& name, const QString& title);

/// Plain text with `action` and Cancel, which is the default. Returns whether it was agreed to.
bool confirm(QWidget* parent, const QString& question, const QString& action);
void inform(QWidget* parent, const QString& text);

} // namespace opwright::gui
