#pragma once

#include "theme.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>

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

/// Calls `judge` once typing has rested. Each key starts it again.
struct TypingPause : QTimer {
    explicit TypingPause(const std::function<void()>& judge);
};

/// A dialog that deletes itself when it is closed.
struct Dialog : QDialog {
    Dialog(const QString& title, QSize size, QWidget* parent);

    /// The button `first` rejects the dialog.
    QDialogButtonBox* makeButtons(QDialogButtonBox::StandardButton first = QDialogButtonBox::Close);
};

enum class PathKind { File, Folder };
/// `edit` with a Browse button. Picking a path counts as typing it.
QWidget* withBrowseButton(QLineEdit* edit, const QString& title, PathKind kind);

/// Read-only unless made otherwise, in a fixed font and unwrapped.
QPlainTextEdit* textView(const QString& name, const QString& title);

/// Plain text with `action` and Cancel, which is the default. Returns whether it was agreed to.
bool confirm(QWidget* parent, const QString& question, const QString& action);
/// Asks as `confirm` does, with a menu of alternatives. Gives the chosen one, an empty text for the
/// action itself, or nothing.
std::optional<QString> confirmOrChoose(QWidget* parent, const QString& question,
                                       const QString& action, const QString& menuTitle,
                                       const QStringList& alternatives);
void inform(QWidget* parent, const QString& text);

/// Runs `action`, and tells the user if it fails.
void informOfFailure(QWidget* parent, const std::function<void()>& action);

/// As people write it on this system.
QString shownPath(const QString& path);

/// One line, which loses its middle where there is no room.
class PathLabel : public QLabel {
public:
    explicit PathLabel(const QString& path = {});

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// A tone's sign, in the colour of the theme.
class SignLabel : public QWidget {
public:
    explicit SignLabel(int size) { setFixedSize(size, size); }
    void setTone(Tone tone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone = Tone::Quiet;
};

/// The widgets side by side, and free room after them.
QHBoxLayout* rowOf(const QWidgetList& widgets);

} // namespace opwright::gui
