#include "log_view.h"

#include "app/gui/dialogs/dialog.h"
#include "core/base/files.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QHeaderView>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace opwright::gui {
namespace {

class LinePainter : public QStyledItemDelegate {
public:
    LinePainter(const LogModel& model, QObject* parent)
        : QStyledItemDelegate(parent), m_model(model)
    {
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        using Kind = LogModel::Kind;
        const Kind kind = m_model.kindOf(index.row());
        const QString text = index.data().toString();
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, colourOf(Colour::ConsoleSelected));
        if (kind == Kind::OpenStage || kind == Kind::FoldedStage) {
            const QRect sign(option.rect.topLeft(), QSize(px::chevron, option.rect.height()));
            drawGlyph(*painter, centredIn(sign, px::chevron),
                      kind == Kind::OpenStage ? Glyph::Down : Glyph::Right, Colour::ConsoleAccent);
        }
        QRect room = option.rect.adjusted(px::mark, 0, 0, 0);
        const QString ops = text.startsWith('[') ? text.left(text.indexOf(']') + 1) : QString();
        painter->setPen(colourOf(Colour::ConsoleAccent));
        painter->drawText(room, Qt::AlignVCenter, ops);
        room.setLeft(room.left() + option.fontMetrics.horizontalAdvance(ops));
        painter->setPen(colourOf(kind == Kind::Error ? Colour::ConsoleError : Colour::ConsoleText));
        painter->drawText(room, Qt::AlignVCenter, text.mid(ops.size()));
    }

private:
    const LogModel& m_model;
};

/// A table, as a list view measures all of its rows again whenever one is added.
class LogLines : public QTableView {
public:
    explicit LogLines(LogModel& model)
    {
        setObjectName("log");
        setAccessibleName(LogView::tr("Log"));
        setModel(&model);
        setItemDelegate(new LinePainter(model, this));
        setFont(fontOf(Type::Code));
        setFrameShape(NoFrame);
        viewport()->setAutoFillBackground(false);
        setShowGrid(false);
        setWordWrap(false);
        setTabKeyNavigation(false);
        setSelectionMode(ContiguousSelection);
        setHorizontalScrollMode(ScrollPerPixel);
        horizontalHeader()->hide();
        horizontalHeader()->setStretchLastSection(true);
        verticalHeader()->hide();
        verticalHeader()->setMinimumSectionSize(0);
        verticalHeader()->setDefaultSectionSize(fontMetrics().height() + px::tight);
    }

    void scrollTo(const QModelIndex& index, ScrollHint hint) override
    {
        const int sideways = horizontalScrollBar()->value();
        QTableView::scrollTo(index, hint);
        horizontalScrollBar()->setValue(sideways);
    }

    QSize sizeHint() const override { return minimumSizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        QTableView::paintEvent(event);
        if (model()->rowCount() > 0)
            return;
        QPainter painter(viewport());
        painter.setPen(colourOf(Colour::ConsoleText));
        painter.drawText(viewport()->rect(), Qt::AlignCenter, LogView::tr("No lines to show."));
    }
};

class ConsoleGround : public Row {
public:
    explicit ConsoleGround(QWidget* lines) : Row({lines})
    {
        layout()->setContentsMargins(px::padding, px::gap, px::snug, px::snug);
        setMinimumHeight(px::logHeight);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        drawBox(painter, rect(), px::cardCorner, Colour::Console, Colour::Line);
    }
};

} // namespace

LogView::LogView(LogModel& model, const QString& title)
    : Column({}, px::snug), m_model(model), m_lines(new LogLines(model))
{
    m_op->setAccessibleName(tr("Show the lines of"));
    m_op->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_op->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    m_search->setFixedWidth(px::field);
    for (QWidget* tool : QWidgetList{m_search, m_op, m_follow})
        tool->setFont(fontOf(Type::Quiet));
    Button* saveAs = link("saveLog", tr("Save…"), [this] {
        if (const QString path = QFileDialog::getSaveFileName(this, {}, "build.log");
            !path.isEmpty())
            save(path);
    });
    add(sectionHead(title, {m_search, m_op, m_follow, saveAs}));
    add(new ConsoleGround(m_lines), 1);

    auto* copy = new QAction(tr("Copy"), this);
    copy->setShortcut(QKeySequence::Copy);
    copy->setShortcutContext(Qt::WidgetShortcut);
    m_lines->addAction(copy);
    m_lines->setContextMenuPolicy(Qt::ActionsContextMenu);

    connect(m_search, &QLineEdit::textChanged, this, &LogView::applyFilter);
    connect(m_op, &QComboBox::currentIndexChanged, this, &LogView::applyFilter);
    connect(m_follow, &QCheckBox::toggled, this, &LogView::showNewRows);
    connect(&model, &LogModel::rowsInserted, this, &LogView::showNewRows);
    connect(&model, &LogModel::firstErrorFound, this, [this](int number) {
        if (m_follow->isChecked() && m_search->text().isEmpty())
            showLine(number);
    });
    connect(copy, &QAction::triggered, this, &LogView::copySelection);
    connect(m_lines, &QTableView::activated, this,
            [this](const QModelIndex& index) { activate(index.row()); });
    connect(m_lines, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (m_model.kindOf(index.row()) >= LogModel::Kind::OpenStage)
            activate(index.row());
    });
    // Following stops when the user scrolls away from the end.
    const QScrollBar* bar = m_lines->verticalScrollBar();
    connect(bar, &QScrollBar::actionTriggered, this,
            [this, bar] { m_follow->setChecked(bar->sliderPosition() == bar->maximum()); });
}

void LogView::setOps(const QStringList& ops)
{
    for (const QString& op : ops) {
        if (m_op->findData(op) < 0)
            m_op->addItem(op, op);
    }
}

void LogView::applyFilter()
{
    m_wantedLine = 0;
    m_model.setFilter(m_op->value(), m_search->text());
}

void LogView::activate(int row)
{
    const int number = m_model.lineNumberOf(row);
    if (m_model.kindOf(row) < LogModel::Kind::OpenStage) {
        showLine(number);
        return;
    }
    m_follow->setChecked(false);
    m_wantedLine = number;
    m_model.toggleStage(row);
}

void LogView::showLine(int number)
{
    m_search->clear();
    m_op->setCurrentIndex(0);
    m_follow->setChecked(false);
    m_wantedLine = number;
    m_model.reveal(number);
    showNewRows();
}

void LogView::showNewRows()
{
    m_lines->horizontalHeader()->setMinimumSectionSize(
        m_model.widest() * m_lines->fontMetrics().horizontalAdvance('m') + px::margin);
    if (const int row = m_model.rowOf(m_wantedLine); row >= 0) {
        m_wantedLine = 0;
        m_lines->setCurrentIndex(m_model.index(row));
        m_lines->doItemsLayout();
        m_lines->scrollTo(m_model.index(row), QTableView::PositionAtCenter);
    } else if (m_follow->isChecked()) {
        m_lines->scrollToBottom();
    }
}

void LogView::copySelection() const
{
    QByteArrayList selected;
    for (const QItemSelectionRange& range : m_lines->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            selected << m_model.lines().at(m_model.lineNumberOf(row) - 1);
    }
    QApplication::clipboard()->setText(QString::fromUtf8(selected.join('\n')));
}

void LogView::save(const QString& path)
{
    m_saving.start([path, lines = m_model.lines()](
                       const Background::Task&) { writeFile(path, lines.join('\n') + '\n'); },
                   [this, path](const Finding&) {
                       inform(this, tr("The log cannot be written to %1.").arg(path));
                   });
}

} // namespace opwright::gui
