#pragma once

#include "background.h"
#include "log_model.h"
#include "widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QTableView>

namespace opwright::gui {

/// A log with search, an op filter, follow and save.
class LogView : public QWidget {
    Q_OBJECT

public:
    explicit LogView(LogModel& model);

    /// Also clears the search, and follows the end again.
    void setOps(const QStringList& ops);
    /// Among all the other lines, whatever was searched for.
    void showLine(int number);
    void save(const QString& path);

private:
    void applyFilter();
    void showNewRows();
    void copySelection() const;

    LogModel& m_model;
    QTableView* m_lines;
    QLineEdit* m_search;
    QComboBox* m_op = new QComboBox;
    QCheckBox* m_follow = new QCheckBox(tr("&Follow"));
    int m_wantedLine = 0;
    Background m_saving;
};

/// A finished job's whole log, with the commands that the Build page leaves out.
class LogDialog : public Dialog {
    Q_OBJECT

public:
    /// Opens at `line`, or at the end if that is 0.
    LogDialog(const QString& file, const QStringList& ops, int line, QWidget* parent);

private:
    LogModel m_model;
    Background m_reading;
};

} // namespace opwright::gui
