#include "log_model.h"

#include "core/wording/wording.h"

#include <QDeadlineTimer>

namespace opwright::gui {
namespace {

constexpr int idleMs = 50;
constexpr int sliceMs = 8;
// Laying out a longer line would take the window too long. Saving keeps it whole.
constexpr int longestShown = 2000;
constexpr QByteArrayView stageSign("== ");

/// As gcc, clang and nvcc write it, or as MSVC does with its code.
bool isErrorLine(const QByteArray& line)
{
    return line.contains("error:") || line.contains("error C") || line.contains("error LNK");
}

} // namespace

LogModel::LogModel(QObject* parent) : QAbstractListModel(parent)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &LogModel::examineSome);
}

void LogModel::add(const QByteArray& line)
{
    const QMutexLocker lock(&m_mutex);
    if (m_arrived.isEmpty())
        QMetaObject::invokeMethod(
            this, [this] { m_timer.start(idleMs); }, Qt::QueuedConnection);
    m_arrived << line;
    ++m_added;
}

void LogModel::addStage(const QString& title)
{
    QMutexLocker lock(&m_mutex);
    if (m_timedStage >= 0)
        m_stageMs[m_timedStage] = m_stageClock.elapsed();
    m_timedStage = m_added;
    m_stageClock.start();
    lock.unlock();
    add(stageSign.toByteArray() + title.toUtf8());
}

void LogModel::clear()
{
    lines();
    restart();
    m_lines.clear();
    m_openedByUser.clear();
    m_hasError = false;
    m_revealed = -1;
    const QMutexLocker lock(&m_mutex);
    m_added = 0;
    m_timedStage = -1;
    m_stageMs.clear();
}

void LogModel::setFilter(const QString& op, const QString& text)
{
    m_op = op.toUtf8();
    m_text = text;
    restart();
}

void LogModel::toggleStage(int row)
{
    m_openedByUser[m_shown.at(row)] = kindOf(row) == Kind::FoldedStage;
    restart();
}

void LogModel::reveal(int number)
{
    m_revealed = number - 1;
    if (rowOf(number) >= 0)
        return;
    m_openedByUser.clear();
    restart();
}

void LogModel::restart()
{
    beginResetModel();
    m_shown.clear();
    m_folded.clear();
    m_examined = m_widest = 0;
    m_stage = -1;
    endResetModel();
    m_timer.start(0);
}

const QByteArrayList& LogModel::lines()
{
    const QMutexLocker lock(&m_mutex);
    m_lines.append(std::exchange(m_arrived, {}));
    return m_lines;
}

int LogModel::lastLineWith(const QString& text)
{
    const QByteArray bytes = text.toUtf8();
    auto number = static_cast<int>(text.isEmpty() ? 0 : lines().size());
    while (number > 0 && !m_lines.at(number - 1).contains(bytes))
        --number;
    return number;
}

int LogModel::rowOf(int number) const
{
    const auto found = std::ranges::lower_bound(m_shown, number - 1);
    return found != m_shown.end() && *found == number - 1
               ? static_cast<int>(found - m_shown.begin())
               : -1;
}

bool LogModel::passesFilter(const QByteArray& line) const
{
    if (!m_op.isEmpty()) {
        QByteArray ops = line.startsWith('[') ? line.mid(1, line.indexOf(']') - 1) : QByteArray();
        if (!ops.replace(" ", "").split(',').contains(m_op))
            return false;
    }
    return m_text.isEmpty() || QString::fromUtf8(line).contains(m_text, Qt::CaseInsensitive);
}

void LogModel::examineSome()
{
    lines();
    QList<int> passed;
    int firstError = 0;
    for (const QDeadlineTimer slice(sliceMs); isCatchingUp() && !slice.hasExpired(); ++m_examined) {
        const QByteArray& line = m_lines.at(m_examined);
        if (!isFiltered() && line.startsWith(stageSign)) {
            append(passed);
            endStage();
            m_stage = m_examined;
            m_widestBeforeStage = std::clamp(static_cast<int>(line.size()), m_widest, longestShown);
            m_keepsStageOpen = m_openedByUser.value(m_stage, false);
            if (!m_openedByUser.value(m_stage, true))
                m_folded << m_stage;
        } else if (isErrorLine(line)) {
            m_keepsStageOpen = true;
            if (!std::exchange(m_hasError, true))
                firstError = m_examined + 1;
        }
        if (passesFilter(line) && (m_examined == m_stage || !m_folded.contains(m_stage))) {
            passed << m_examined;
            m_widest = std::clamp(static_cast<int>(line.size()), m_widest, longestShown);
        }
    }
    append(passed);
    if (isCatchingUp())
        m_timer.start(0);
    if (firstError > 0)
        Q_EMIT firstErrorFound(firstError);
}

void LogModel::append(QList<int>& rows)
{
    if (rows.isEmpty())
        return;
    beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(rows.size()) - 1);
    m_shown += std::exchange(rows, {});
    endInsertRows();
}

void LogModel::endStage()
{
    if (m_stage < 0 || m_keepsStageOpen || (m_revealed >= m_stage && m_revealed < m_examined))
        return;
    m_folded << m_stage;
    if (const int first = rowOf(m_stage + 1) + 1; first < rowCount()) {
        beginRemoveRows({}, first, rowCount() - 1);
        m_shown.resize(first);
        m_widest = m_widestBeforeStage;
        endRemoveRows();
    }
}

LogModel::Kind LogModel::kindOf(int row) const
{
    const int index = m_shown.at(row);
    if (!isFiltered() && m_lines.at(index).startsWith(stageSign))
        return m_folded.contains(index) ? Kind::FoldedStage : Kind::OpenStage;
    return isErrorLine(m_lines.at(index)) ? Kind::Error : Kind::Plain;
}

int LogModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
}

QVariant LogModel::data(const QModelIndex& index, int role) const
{
    if (role != Qt::DisplayRole)
        return {};
    const int number = m_shown.at(index.row());
    const QByteArray line = m_lines.at(number).left(longestShown);
    if (!line.startsWith(stageSign))
        return QString::fromUtf8(line);
    const QMutexLocker lock(&m_mutex);
    const qint64 seconds = (m_stageMs.value(number) + 500) / 1000;
    QString title = QString::fromUtf8(line.mid(stageSign.size()));
    if (seconds > 0)
        title += " (" + durationText(seconds) + ')';
    return title;
}

} // namespace opwright::gui
