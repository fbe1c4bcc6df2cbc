#include "table.h"

#include "core/wording/wording.h"
#include "widgets.h"

#include <QApplication>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace opwright::gui {
namespace {

constexpr int toneRole = Qt::UserRole + 1;
constexpr int percentRole = Qt::UserRole + 2;

/// Colours are looked up when drawing, so that they follow the theme.
class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return {QStyledItemDelegate::sizeHint(option, index).width(),
                option.fontMetrics.height() + 9};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        const QVariant percent = index.data(percentRole);
        if (!percent.isValid())
            return;
        const int textWidth = option.fontMetrics.horizontalAdvance("100%  ");
        QRect bar(option.rect.left() + textWidth, option.rect.center().y() - 2,
                  option.rect.width() - textWidth - 12, 6);
        painter->fillRect(bar, option.palette.mid());
        bar.setWidth(bar.width() * percent.toInt() / 100);
        painter->fillRect(bar, option.state.testFlag(QStyle::State_Selected)
                                   ? option.palette.highlightedText()
                                   : option.palette.link());
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (const QVariant value = index.data(toneRole); value.isValid()) {
            const auto tone = static_cast<Tone>(value.toInt());
            option->features |= QStyleOptionViewItem::HasDecoration;
            const bool selected = option->state.testFlag(QStyle::State_Selected);
            const QPixmap sign =
                signOf(tone, selected ? option->palette.highlightedText().color() : colourOf(tone));
            option->icon = sign;
            option->icon.addPixmap(sign, QIcon::Selected);
            option->palette.setColor(QPalette::Text, colourOf(tone));
        }
    }
};

/// Returns whether the row, or one below it, is still shown.
bool hideUnlessFound(QTreeWidgetItem* row, const QString& text)
{
    bool found = false;
    for (int column = 0; column < row->columnCount(); ++column)
        found = found || row->text(column).contains(text, Qt::CaseInsensitive);
    const QString inChildren = found ? QString() : text;
    for (int index = 0; index < row->childCount(); ++index)
        found = hideUnlessFound(row->child(index), inChildren) || found;
    row->setHidden(!found);
    if (found && !text.isEmpty())
        row->setExpanded(true);
    return found;
}

} // namespace

Table::Table(const QString& name, const QString& title, const QStringList& headings)
{
    setObjectName(name);
    setAccessibleName(title);
    setHeaderLabels(headings);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setIconSize({16, 16});
    setItemDelegate(new CellDelegate(this));
    connect(this, &Table::itemExpanded, this, &Table::fitColumns);
}

void Table::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

QLineEdit* Table::makeSearchField(const QString& placeholder)
{
    QLineEdit* field = searchField(objectName() + "Search", placeholder);
    connect(field, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_searched = text.trimmed();
        hideOtherRows();
    });
    return field;
}

void Table::hideOtherRows()
{
    for (int index = 0; index < topLevelItemCount(); ++index)
        hideUnlessFound(topLevelItem(index), m_searched);
}

void Table::arrange()
{
    hideOtherRows();
    fitColumns();
}

void Table::fitColumns()
{
    constexpr int gap = 14;
    for (int column = 0; column + 1 < columnCount(); ++column) {
        resizeColumnToContents(column);
        setColumnWidth(column, columnWidth(column) + gap);
    }
}

QTreeWidgetItem* Table::rowNamed(const QString& firstCell) const
{
    return findItems(firstCell, Qt::MatchExactly | Qt::MatchRecursive).value(0);
}

void Table::paintEvent(QPaintEvent* event)
{
    QTreeWidget::paintEvent(event);
    if (*QTreeWidgetItemIterator(this, QTreeWidgetItemIterator::NotHidden) == nullptr)
        paintEmptyState(viewport(), topLevelItemCount() == 0
                                        ? m_emptyText
                                        : tr("Nothing matches '%1'.").arg(m_searched));
}

void showStatus(QTreeWidgetItem* row, int column, const QString& word, Tone tone)
{
    row->setText(column, word);
    row->setData(column, toneRole, static_cast<int>(tone));
    row->setData(column, percentRole, {});
}

void showStatus(QTreeWidgetItem* row, int column, OpState state)
{
    const Tone tone = state == OpState::Failed   ? Tone::Bad
                      : state == OpState::Loaded ? Tone::Caution
                                                 : Tone::Good;
    showStatus(row, column, wordFor(state), tone);
}

ResultTable::ResultTable()
    : Table("results", Table::tr("Each op's result"),
            {Table::tr("Op"), Table::tr("State"), Table::tr("Proof")})
{
}

void ResultTable::showResults(const QList<OpResult>& ops)
{
    clear();
    for (const OpResult& op : ops) {
        const QString proof = op.state == OpState::Built
                                  ? Table::tr("It was not installed, so it has not run.")
                                  : textOf(op.detail);
        auto* row = new QTreeWidgetItem(this, {op.name, {}, proof});
        showStatus(row, 1, op.state);
    }
    arrange();
    setMaximumHeight(header()->sizeHint().height() + 8 +
                     topLevelItemCount() * sizeHintForIndex(model()->index(0, 0)).height());
    setVisible(!ops.isEmpty());
}

void showProgressBar(QTreeWidgetItem* row, int column, int percent)
{
    row->setText(column, QString::number(percent) + '%');
    row->setData(column, toneRole, {});
    row->setData(column, percentRole, percent);
}

} // namespace opwright::gui
