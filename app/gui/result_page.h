#pragma once

#include "page.h"
#include "table.h"
#include "text_panel.h"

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

private:
    void showLog(int line);

    /// `withoutFailed` goes on with the ops and packages that have passed.
    void tryAgain(bool withoutFailed);

    Setup& m_setup;
    SignLabel* m_sign = new SignLabel(26);
    QLabel* m_headline = plainLabel("headline");
    ResultTable* m_table = new ResultTable;
    TextPanel* m_details = new TextPanel("resultDetails", tr("What to do next"));
    QPushButton* m_retry = plainButton("retry", tr("&Retry"));
    QPushButton* m_installRest = plainButton("installRest", tr("&Install the rest"));
    QPushButton* m_undo = plainButton("undo", tr("&Undo this install…"));
    QPushButton* m_home = plainButton("home", tr("&Environments"));
    QPushButton* m_showLog = plainButton("showLog", tr("Show the &log"));
};

} // namespace opwright::gui
