#pragma once

#include "core/model/results.h"
#include "theme.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace opwright::gui {

/// Rows of plain text, with states as a sign and a word.
class Table : public QTreeWidget {
    Q_OBJECT

public:
    Table(const QString& name, const QString& title, const QStringList& headings);

    /// Shown in place of rows while there are none.
    void setEmptyText(const QString& text);
    /// A new field that hides the rows which lack its text.
    QLineEdit* makeSearchField(const QString& placeholder);
    /// Call this after changing rows.
    void arrange();
    QTreeWidgetItem* rowNamed(const QString& firstCell) const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void hideOtherRows();
    void fitColumns();

    QString m_emptyText;
    QString m_searched;
};

/// No taller than its rows, and hidden without any.
struct ResultTable : Table {
    ResultTable();
    void showResults(const QList<OpResult>& ops);
};

void showStatus(QTreeWidgetItem* row, int column, const QString& word, Tone tone);
void showStatus(QTreeWidgetItem* row, int column, OpState state);
void showProgressBar(QTreeWidgetItem* row, int column, int percent);

} // namespace opwright::gui
