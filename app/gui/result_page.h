#pragma once

#include "setup.h"
#include "table.h"
#include "text_panel.h"
#include "widgets.h"

#include <QPushButton>

namespace opwright::gui {

class ResultPage : public Page {
    Q_OBJECT

public:
    explicit ResultPage(Setup& setup);
    void initializePage() override;

Q_SIGNALS:
    /// The choices for another try are set, and need the user's review.
    void anotherTryWanted();

protected:
    void changeEvent(QEvent* event) override;

private:
    void showSign();
    void showLog(int line);
    void offerUndo(const Rollback& rollback);
    void tryAgain(const QStringList& ops, bool skipFailed);

    Setup& m_setup;
    QLabel* m_sign = new QLabel;
    QLabel* m_headline = plainLabel("headline");
    Table* m_table =
        new Table("results", tr("Each op's result"), {tr("Op"), tr("State"), tr("Proof")});
    TextPanel* m_details = new TextPanel("resultDetails", tr("What to do next"));
    QPushButton* m_retry = plainButton("retry", tr("&Retry"));
    QPushButton* m_installRest = plainButton("installRest", tr("&Install the rest"));
    QPushButton* m_undo = plainButton("undo", tr("&Undo this install…"));
    QPushButton* m_showLog = plainButton("showLog", tr("Show the &log"));
};

} // namespace opwright::gui
