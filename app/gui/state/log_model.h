#pragma once

#include <QAbstractListModel>
#include <QElapsedTimer>
#include <QMutex>
#include <QTimer>

namespace opwright::gui {

/// A log's lines, folded by stage, or those of them that a filter lets through. It works in short
/// slices between the window's events, so that no amount of lines makes the window wait.
class LogModel : public QAbstractListModel {
    Q_OBJECT

public:
    enum class Kind { Plain, Error, OpenStage, FoldedStage };

    explicit LogModel(QObject* parent = nullptr);

    /// From any thread. A line that concerns ops starts with their names, as in "[a, b] ".
    void add(const QByteArray& line);
    /// From any thread. The stage before it then shows how long it took.
    void addStage(const QString& title);
    void clear();
    /// Empty lets everything through. Nothing is folded while there is a filter.
    void setFilter(const QString& op, const QString& text);
    /// A stage is open while it is the last or has an error, unless the user says otherwise.
    void toggleStage(int row);
    /// Opens the stage that has this line.
    void reveal(int number);

    /// All that has been added, shown or not.
    const QByteArrayList& lines();
    /// From 1; 0 if no line has it.
    int lastLineWith(const QString& text);
    /// The longest line that is shown, in characters.
    int widest() const { return m_widest; }
    bool isCatchingUp() const { return m_examined < m_lines.size(); }
    int lineNumberOf(int row) const { return m_shown.value(row) + 1; }
    /// Negative if that line is not shown.
    int rowOf(int number) const;
    Kind kindOf(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

Q_SIGNALS:
    /// Once for each log.
    void firstErrorFound(int number);

private:
    void restart();
    void examineSome();
    void append(QList<int>& rows);
    void endStage();
    bool isFiltered() const { return !m_op.isEmpty() || !m_text.isEmpty(); }
    bool passesFilter(const QByteArray& line) const;

    mutable QMutex m_mutex;
    QByteArrayList m_arrived;
    int m_added = 0;
    QElapsedTimer m_stageClock;
    int m_timedStage = -1;
    QMap<int, qint64> m_stageMs; ///< Like the next two, by the index of the stage's first line.

    QMap<int, bool> m_openedByUser;
    QSet<int> m_folded;
    QByteArrayList m_lines;
    QList<int> m_shown;
    int m_examined = 0;
    int m_stage = -1;
    bool m_keepsStageOpen = false;
    int m_revealed = -1;
    bool m_hasError = false;
    int m_widest = 0;
    int m_widestBeforeStage = 0;
    QByteArray m_op;
    QString m_text;
    QTimer m_timer;
};

} // namespace opwright::gui
