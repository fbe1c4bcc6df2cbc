#pragma once

#include "app/gui/wizard.h"

namespace opwright::test {

/// Works the real wizard with mouse and keyboard. Widgets go by their object names.
class WizardUser {
public:
    explicit WizardUser(const QString& project = {});

    template <typename Widget>
    Widget* find(const QString& name) const
    {
        return wizard.findChild<Widget*>(name);
    }
    void click(const QString& button) const;
    void type(const QString& edit, const QString& text) const;
    void clickRow(const QString& table, const QString& firstCell) const;
    void tick(const QString& op) const;
    /// Answers the next question that the wizard asks in a box.
    void willAnswer(bool agrees) const;
    /// On the current page, unless a target is given.
    void drop(const QString& file, QWidget* target = nullptr) const;
    /// Clicks the first link with this text.
    void followLink(const QString& panel, const QString& text) const;
    QString cell(const QString& table, const QString& firstCell, int column) const;
    /// The text of that panel, or of the current page's.
    QString panel(const QString& name = {}) const;

    /// Sent to whichever widget has the focus.
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    /// Presses Tab until that widget has the focus. False if it never gets it.
    bool tabTo(const QString& name) const;
    /// All that the Build page's log shows.
    QString log() const;

    bool canGoOn() const;
    /// Waits until Next is enabled and presses it. False if it never is.
    bool goOn(const QString& screenshotName = {});
    bool waitForPage(int page) const;
    /// False if the job ends first.
    bool waitForLog(const QString& text) const;
    /// In both themes. Written only if OPWRIGHT_SCREENSHOTS names a folder.
    void screenshot(const QString& name, QWidget* window = nullptr);

    gui::Wizard wizard;
};

} // namespace opwright::test
