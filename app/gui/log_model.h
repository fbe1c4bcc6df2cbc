#pragma once

#include <QAbstractListModel>
#include <QMutex>
#include <QTimer>

namespace opwright::gui {

/// A log's lines, or those of them that a filter lets through. It works in short slices between
/// the window's events, so that no amount of lines makes the window wait.
class LogModel : public QAbstractListModel {
    Q_OBJECT

public:
    explicit LogModel(QObject* parent = nullptr);

    /// From any thread. A line that concerns ops starts with their names, as in "[a, b] ".
    void add(const QByteArray& line);
    void clear();
    /// Empty lets everything through.
    void setFilter(const QString& op, const QString& text);

    /// All that has been added, filtered out or not.
    const QByteArrayList& lines();
    /// From 1; 0 if no line has it.
    int lastLineWith(const QString& text);
    /// The longest line that the filter has let through so far, in characters.
    int widest() const { return m_widest; }
    bool isCatchingUp() const { return m_examined < m_lines.size(); }
    int lineNumberOf(int row) const { return m_shown.value(row) + 1; }

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    void examineSome();
    bool passesFilter(const QByteArray& line) const;

    QMutex m_mutex;
    QByteArrayList m_arrived;
    QByteArrayList m_lines;
    QList<int> m_shown;
    int m_examined = 0;
    int m_widest = 0;
    QByteArray m_op;
    QString m_text;
    QTimer m_timer;
};

} // namespace opwright::gui
