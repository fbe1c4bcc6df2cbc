#include "log_model.h"

#include "theme.h"

#include <QDeadlineTimer>

namespace opwright::gui {
namespace {

constexpr int idleMs = 50;
constexpr int sliceMs = 8;
// Laying out a longer line would take the window too long. Saving keeps it whole.
constexpr int longestShown = 2000;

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
}

void LogModel::clear()
{
    lines();
    setFilter(m_op, m_text);
    m_lines.clear();
}

void LogModel::setFilter(const QString& op, const QString& text)
{
    beginResetModel();
    m_op = op.toUtf8();
    m_text = text;
    m_shown.clear();
    m_examined = m_widest = 0;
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
    for (const QDeadlineTimer slice(sliceMs); isCatchingUp() && !slice.hasExpired(); ++m_examined) {
        if (const QByteArray& line = m_lines.at(m_examined); passesFilter(line)) {
            passed << m_examined;
            m_widest = std::clamp(static_cast<int>(line.size()), m_widest, longestShown);
        }
    }
    if (!passed.isEmpty()) {
        beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(passed.size()) - 1);
        m_shown += passed;
        endInsertRows();
    }
    if (isCatchingUp())
        m_timer.start(0);
}

int LogModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
}

QVariant LogModel::data(const QModelIndex& index, int role) const
{
    const QByteArray line = m_lines.at(m_shown.at(index.row())).left(longestShown);
    if (role == Qt::DisplayRole)
        return QString::fromUtf8(line);
    if (role == Qt::ForegroundRole && line.contains("error:"))
        return colourOf(Tone::Bad);
    if (role == Qt::ForegroundRole && line.startsWith("== "))
        return colourOf(Tone::Quiet);
    return {};
}

} // namespace opwright::gui
