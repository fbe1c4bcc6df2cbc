#pragma once

#include "app/gui/wizard.h"

namespace opwright::test {

using gui::PageId;

/// Works the real wizard with mouse and keyboard. Widgets go by their object names.
class WizardUser {
public:
    explicit WizardUser(const QString& project = {});

    /// Null unless it is shown. That of the dialog on top goes before its namesakes.
    template <typename Widget = QWidget>
    Widget* find(const QString& name) const
    {
        const QList<Widget*> shown =
            filtered(wizard.findChildren<Widget*>(name), &QWidget::isVisible);
        const QWidget* top = dialog();
        return filtered(shown, [&](const Widget* each) { return each->window() == top; })
            .value(0, shown.value(0));
    }
    /// The one on top; null if there is none.
    QWidget* dialog() const;

    // What the user sees.

    /// All the words that this widget shows, or else the page, one label or button to a line.
    QString text(const QString& name = {}) const;
    QString title() const { return text("title"); }
    /// Waits for that environment's card, and gives its words, with its button's in brackets.
    QString card(const QString& python) const;
    /// The word for an op's state among the proofs.
    QString proof(const QString& op) const { return text("proof " + op).section('\n', 1, 1); }
    /// All that the job's log has, folded or not.
    QString log() const;
    bool canGoOn() const;

    // What the user does.

    void click(const QString& button, const QString& within = {}) const;
    void type(const QString& field, const QString& text) const;
    void pick(const QString& list, const QString& value) const;
    void clickOnCard(const QString& python) const;
    void chooseInCardMenu(const QString& python, const QString& action) const;
    /// Types its path on the first page, and waits on Packages until it has been checked.
    void useEnvironment(const QString& path) const;
    void makeEnvironment(const QString& folder) const;
    /// Types it on Packages and presses Enter.
    void addPackage(const QString& spec) const;
    /// Goes on from Packages, unless it is there, and waits for the verdict.
    void check() const;
    /// In the table of the Check page.
    void chooseOps(const QStringList& ops) const;
    /// Types it into that field of the Check page's options, and waits for the new verdict.
    void setOption(const QString& field, const QString& text) const;
    /// Presses that button of the next question that the wizard asks.
    void willAnswer(const QString& button) const { willAnswerInTurn({button}); }
    void willAnswerInTurn(const QStringList& buttons) const;
    /// On the window, unless a target is given.
    void drop(const QString& file, QWidget* target = nullptr);
    /// Sent to whichever widget has the focus.
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    /// Presses Tab until that widget has the focus. False if it never gets it.
    bool tabTo(const QString& name) const;
    /// Waits until the main button is enabled and presses it. False if it never is.
    bool goOn() const;
    /// Goes on from Packages or Check until the job has ended.
    bool install() const;

    void waitForChecks() const;
    bool waitFor(PageId step) const;
    /// False if the job ends first.
    bool waitForLog(const QString& text) const;
    /// Of the dialog on top or else the window, in both themes. Written only if
    /// OPWRIGHT_SCREENSHOTS names a folder.
    void screenshot(const QString& name);

    gui::Wizard wizard;
};

} // namespace opwright::test

/// Waits for `text` to have `part`, and shows it if it never does.
#define TRY_CONTAINS(text, part)                                                                   \
    do {                                                                                           \
        std::ignore = QTest::qWaitFor([&] { return (text).contains(part); }, 120'000);             \
        VERIFY_CONTAINS(text, part);                                                               \
    } while (false)
