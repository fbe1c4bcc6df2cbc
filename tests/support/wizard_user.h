#pragma once

#include "app/gui/wizard.h"

namespace opwright::test {

/// Works the real wizard with mouse and keyboard. Widgets go by their object names.
class WizardUser {
public:
    explicit WizardUser(const QString& project = {});

    /// One that is shown goes before its namesakes on other pages.
    template <typename Widget>
    Widget* find(const QString& name) const
    {
        const QList<Widget*> all = wizard.findChildren<Widget*>(name);
        return filtered(all, &QWidget::isVisible).value(0, all.value(0));
    }
    /// Waits for that environment's card, and gives all its text and that of its main button.
    QString card(const QString& python) const;
    void clickOnCard(const QString& python, const QString& button = "start") const;
    /// Types its path on the first page, and waits until it has been checked.
    void useEnvironment(const QString& path) const;
    void makeEnvironment(const QString& folder) const;
    /// From the goal, by way of the table.
    void chooseOps(const QStringList& ops) const;
    void waitForChecks() const;
    void click(const QString& button) const;
    void type(const QString& edit, const QString& text) const;
    void clickRow(const QString& table, const QString& firstCell) const;
    void tick(const QString& op) const;
    /// Answers the next question that the wizard asks in a box.
    void willAnswer(bool agrees) const;
    /// Picks that entry from the next question's menu, and agrees to the question that follows.
    void willChoose(const QString& entry) const;
    /// On the window, unless a target is given.
    void drop(const QString& file, QWidget* target = nullptr) const;
    /// Clicks a link with this text, after passing over that many.
    void followLink(const QString& panel, const QString& text, int skipped = 0) const;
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
