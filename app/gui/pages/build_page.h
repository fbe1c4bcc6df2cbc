#pragma once

#include "app/gui/widgets/log_view.h"
#include "app/gui/widgets/progress_row.h"
#include "page.h"

namespace opwright::gui {

/// A bar for each op, the problems as they are found, and the live log.
class BuildPage : public Page {
    Q_OBJECT

public:
    explicit BuildPage(Flow& flow);

private:
    void refresh() override;
    void showHeading();
    void listRows(const QList<OpProgress>& ops);
    void showOp(ProgressRow& row, const OpProgress& progress) const;
    void showOtherRows() const;
    void showFindings();

    Bar* m_total = named("progress", new Bar(tr("Progress")));
    Column* m_list = named("rows", new Column);
    ProgressRow* m_preparing = nullptr;
    QList<ProgressRow*> m_rows;
    ProgressRow* m_finishing = nullptr;
    QStringList m_listed;
    Column* m_problems = named("liveFindings", new Column);
    Findings m_found;
    LogView* m_log;
    Button* m_stop;
};

} // namespace opwright::gui
