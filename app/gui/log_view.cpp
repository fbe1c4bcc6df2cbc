#include "log_view.h"

#include "core/base/files.h"
#include "core/wording/wording.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFile>
#include <QFileDialog>
#include <QFontDatabase>
#include <QHeaderView>
#include <QPushButton>
#include <QScrollBar>

namespace opwright::gui {
namespace {

/// A table, as a list view measures all of its rows again whenever one is added.
class LogLines : public QTableView {
public:
    explicit LogLines(LogModel& model)
    {
        setObjectName("log");
        setAccessibleName(LogView::tr("Log"));
        setModel(&model);
        setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        setShowGrid(false);
        setWordWrap(false);
        setTabKeyNavigation(false);
        setSelectionMode(ContiguousSelection);
        setHorizontalScrollMode(ScrollPerPixel);
        horizontalHeader()->hide();
        horizontalHeader()->setStretchLastSection(true);
        verticalHeader()->hide();
        verticalHeader()->setMinimumSectionSize(0);
        verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 2);
    }

    void scrollTo(const QModelIndex& index, ScrollHint hint) override
    {
        const int sideways = horizontalScrollBar()->value();
        QTableView::scrollTo(index, hint);
        horizontalScrollBar()->setValue(sideways);
    }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        QTableView::paintEvent(event);
        if (model()->rowCount() == 0)
            paintEmptyState(viewport(), LogView::tr("No lines to show."));
    }
};

} // namespace

LogView::LogView(LogModel& model)
    : m_model(model), m_lines(new LogLines(model)),
      m_search(searchField("logSearch", tr("Search the log")))
{
    m_op->setObjectName("logOp");
    m_op->setAccessibleName(tr("Show the lines of"));
    m_op->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_follow->setObjectName("follow");
    QPushButton* saveAs = plainButton("saveLog", tr("S&ave…"));
    auto* copy = new QAction(tr("Copy"), this);
    copy->setShortcut(QKeySequence::Copy);
    copy->setShortcutContext(Qt::WidgetShortcut);
    m_lines->addAction(copy);
    m_lines->setContextMenuPolicy(Qt::ActionsContextMenu);

    auto* layout = new QVBoxLayout(this);
    auto* tools = new QHBoxLayout;
    layout->setContentsMargins({});
    layout->addLayout(tools);
    tools->addWidget(m_search, 1);
    tools->addWidget(m_op);
    tools->addWidget(m_follow);
    tools->addWidget(saveAs);
    layout->addWidget(m_lines);

    connect(m_search, &QLineEdit::textChanged, this, &LogView::applyFilter);
    connect(m_op, &QComboBox::currentIndexChanged, this, &LogView::applyFilter);
    connect(m_follow, &QCheckBox::toggled, this, &LogView::showNewRows);
    connect(&model, &LogModel::rowsInserted, this, &LogView::showNewRows);
    connect(copy, &QAction::triggered, this, &LogView::copySelection);
    connect(m_lines, &QTableView::activated, this,
            [this](const QModelIndex& index) { showLine(m_model.lineNumberOf(index.row())); });
    // Following stops when the user scrolls away from the end.
    const QScrollBar* bar = m_lines->verticalScrollBar();
    connect(bar, &QScrollBar::actionTriggered, this,
            [this, bar] { m_follow->setChecked(bar->sliderPosition() == bar->maximum()); });
    connect(saveAs, &QPushButton::clicked, this, [this] {
        if (const QString path = QFileDialog::getSaveFileName(this, {}, "build.log");
            !path.isEmpty())
            save(path);
    });
    setOps({});
}

void LogView::setOps(const QStringList& ops)
{
    m_op->clear();
    m_op->addItem(tr("All ops"));
    for (const QString& op : ops)
        m_op->addItem(op, op);
    m_search->clear();
    m_follow->setChecked(true);
}

void LogView::applyFilter()
{
    m_wantedLine = 0;
    m_model.setFilter(m_op->currentData().toString(), m_search->text());
}

void LogView::showLine(int number)
{
    m_search->clear();
    m_op->setCurrentIndex(0);
    m_follow->setChecked(false);
    m_wantedLine = number;
    showNewRows();
}

void LogView::showNewRows()
{
    m_lines->horizontalHeader()->setMinimumSectionSize(
        (m_model.widest() + 3) * m_lines->fontMetrics().horizontalAdvance('m'));
    if (m_wantedLine > 0 && m_wantedLine <= m_model.rowCount()) {
        const QModelIndex index = m_model.index(std::exchange(m_wantedLine, 0) - 1);
        m_lines->setCurrentIndex(index);
        m_lines->doItemsLayout();
        m_lines->scrollTo(index, QTableView::PositionAtCenter);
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

LogDialog::LogDialog(const QString& file, const QStringList& ops, int line, QWidget* parent)
    : Dialog(file, {960, 560}, parent)
{
    auto* view = new LogView(m_model);
    view->setOps(ops);
    if (line > 0)
        view->showLine(line);
    auto* buttons = makeButtons();
    // Enter is for showing a found line among its neighbours.
    buttons->button(QDialogButtonBox::Close)->setAutoDefault(false);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(view);
    layout->addWidget(buttons);
    m_reading.start(
        [this, file](const Background::Task& task) {
            QFile log(file);
            if (!log.open(QIODevice::ReadOnly))
                m_model.add(log.errorString().toUtf8());
            while (log.isOpen() && !log.atEnd() && !task.cancel.isCancelled()) {
                const QByteArray text = log.readLine();
                m_model.add(text.endsWith('\n') ? text.chopped(1) : text);
            }
        },
        [this](const Finding& finding) { m_model.add(summaryOf(finding).toUtf8()); });
}

} // namespace opwright::gui
