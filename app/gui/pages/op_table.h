#pragma once

#include "app/gui/flow.h"
#include "app/gui/widgets/fields.h"

namespace opwright::gui {

/// Each package's ops, with a box to tick and the reason for its verdict.
class OpTable : public Column {
    Q_OBJECT

public:
    explicit OpTable(Flow& flow);

    void refresh();

private:
    void addPackage(Card& card, const PackageAssessment& package);
    void addAllOps(Card& card, const PackageAssessment& package);
    QWidget* rowFor(const OpVerdict& op, const PackageAssessment& package);
    QWidget* detailsOf(const OpVerdict& op, const PackageAssessment& package);
    int widthFor(const OpVerdict& op) const;
    void showAll(bool showsAll);

    Flow& m_flow;
    QLineEdit* m_search = searchField("opSearch", tr("Search ops"));
    Column* m_rows = new Column;
    QStringList m_listed; ///< An op stays in the short list when it is unticked.
    QSet<QString> m_opened;
    int m_nameWidth = 0;
};

} // namespace opwright::gui
