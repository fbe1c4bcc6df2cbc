#pragma once

#include "app/gui/widgets/button.h"
#include "app/gui/widgets/layout.h"

#include <QDialog>

namespace opwright::gui {

/// A window with a heading, a body and a bar of buttons. It deletes itself when it is closed.
class Dialog : public QDialog {
    Q_OBJECT

public:
    /// An empty `size` fits the body.
    Dialog(const QString& title, QSize size, QWidget* parent);

    Column& body() const { return *m_body; }
    /// For buttons at the left of the bar.
    Row& tools() const { return *m_tools; }
    /// Into the bar, so that it does not scroll away.
    void addAboveButtons(QWidget* widget);
    /// Adds the button that rejects the dialog, and the one for its act unless that is empty.
    Button* addEnding(const QString& rejecting, const QString& act = {});

protected:
    bool focusNextPrevChild(bool next) override;
    void showEvent(QShowEvent* event) override;

private:
    Column* m_body = new Column;
    Row* m_tools = new Row;
    Row* m_buttons = new Row({m_tools, nullptr});
    bool m_fitsBody;
};

/// Asks with `act` and Cancel, which has the focus. Returns whether it was agreed to.
bool confirm(QWidget* parent, const QString& question, QWidget* details, const QString& act);
void inform(QWidget* parent, const QString& text);
/// Runs `action`, and tells the user if it fails.
void informOfFailure(QWidget* parent, const std::function<void()>& action);

} // namespace opwright::gui
