#pragma once

#include "page.h"
#include "table.h"
#include "text_panel.h"

namespace opwright::gui {

class OpsPage : public Page {
    Q_OBJECT

public:
    explicit OpsPage(Setup& setup);
    void initializePage() override;
    bool isComplete() const override;

private:
    void addRows(const PackageAssessment& assessment);
    void showVerdicts();
    void showDetails();
    void applyTicks();

    Setup& m_setup;
    QPushButton* m_all = plainButton("all", tr("All that can be built"));
    QPushButton* m_none = plainButton("none", tr("None"));
    QStringList m_listed; ///< The ops that have rows.
    Table* m_table = new Table("ops", tr("Ops"), {tr("Op"), tr("State"), tr("Purpose")});
    TextPanel* m_details = new TextPanel("opDetails", tr("About this op"));
    QLabel* m_summary = plainLabel("opsSummary");
};

} // namespace opwright::gui
