#pragma once

#include "app/gui/state/background.h"
#include "app/gui/state/log_model.h"
#include "fields.h"

#include <QTableView>

namespace opwright::gui {

/// A log that is folded by stage, with search, an op filter, follow and save.
class LogView : public Column {
    Q_OBJECT

public:
    LogView(LogModel& model, const QString& title);

    void setOps(const QStringList& ops);
    /// Among all the other lines, whatever was searched for.
    void showLine(int number);
    void save(const QString& path);

private:
    void applyFilter();
    void activate(int row);
    void showNewRows();
    void copySelection() const;

    LogModel& m_model;
    QTableView* m_lines;
    QLineEdit* m_search = searchField("logSearch", tr("Search the log"));
    Picker* m_op = new Picker("logOp", {{{}, tr("All ops")}}, {});
    QCheckBox* m_follow = checkBox("follow", tr("Follow"), true);
    int m_wantedLine = 0;
    Background m_saving;
};

} // namespace opwright::gui
