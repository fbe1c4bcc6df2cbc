#pragma once

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>
#include <QWizardPage>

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

    /// Its first rejects the dialog.
    QDialogButtonBox* makeButtons(QDialogButtonBox::StandardButton first = QDialogButtonBox::Close);
};

enum class PathKind { File, Folder };
/// `edit` with a Browse button. Picking a path counts as typing it.
QWidget* withBrowseButton(QLineEdit* edit, const QString& title, PathKind kind);

/// Read-only unless made otherwise, in a fixed font and unwrapped.
QPlainTextEdit* textView(const QString& name, const QString& title);

/// Plain text with `action` and Cancel, which is the default. Returns whether it was agreed to.
bool confirm(QWidget* parent, const QString& question, const QString& action);
void inform(QWidget* parent, const QString& text);

/// Runs `action`, and tells the user if it fails.
void informOfFailure(QWidget* parent, const std::function<void()>& action);

/// What every step has: a name, and a sentence on what it is for.
class Page : public QWizardPage {
public:
    Page(const QString& name, const QString& purpose);

protected:
    /// Below the heading.
    QVBoxLayout* body() const { return m_layout; }

private:
    QVBoxLayout* m_layout = new QVBoxLayout(this);
};

} // namespace opwright::gui
