#include "build_page.h"

#include "core/wording/wording.h"

#include <QSplitter>

namespace opwright::gui {

BuildPage::BuildPage(Setup& setup)
    : Page(tr("Build"),
           tr("Stopping is safe. Each file that has finished compiling is kept for next time.")),
      m_setup(setup)
{
    setButtonText(QWizard::CancelButton, tr("&Stop"));
    emphasise(m_stage, 1);
    m_timeLeft->setWordWrap(false);
    m_progress->setObjectName("progress");
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(10);
    m_findings->setLinksLines(true);
    m_findings->setPlaceholderText(tr("No problems so far."));

    auto* status = new QHBoxLayout;
    status->addWidget(m_stage, 1);
    status->addWidget(m_timeLeft);
    auto* top = new QSplitter;
    top->addWidget(m_table);
    top->addWidget(m_findings);
    top->setSizes({500, 500});
    auto* panes = new QSplitter(Qt::Vertical);
    panes->addWidget(top);
    panes->addWidget(m_log);
    panes->setSizes({400, 600});
    for (QSplitter* splitter : {top, panes}) {
        splitter->setChildrenCollapsible(false);
        splitter->setHandleWidth(8);
    }
    body()->addLayout(status);
    body()->addWidget(m_progress);
    body()->addWidget(panes, 1);

    connect(&setup, &Setup::jobStarted, this, &BuildPage::resetForJob);
    connect(&setup, &Setup::stageStarted, this, [this](const Phrase& title) {
        if (!m_setup.isStopping())
            m_stage->setText(textOf(title) + "…");
    });
    connect(&setup, &Setup::stopping, this, [this] {
        m_ticks.stop();
        m_stage->setText(tr("Stopping, and putting the environment back…"));
        m_timeLeft->clear();
        m_progress->setRange(0, 0);
    });
    connect(&setup, &Setup::progressed, this, &BuildPage::showProgress);
    connect(&setup, &Setup::opChanged, this, &BuildPage::showOpState);
    connect(&setup, &Setup::jobFinished, &m_ticks, &QTimer::stop);
    m_ticks.setInterval(500);
    m_ticks.callOnTimeout(this, &BuildPage::showTimeLeft);
    connect(m_findings, &TextPanel::lineWanted, m_log, &LogView::showLine);
}

void BuildPage::initializePage()
{
    m_setup.startJob();
}

bool BuildPage::isComplete() const
{
    return false; // The job's end turns the page.
}

void BuildPage::resetForJob()
{
    m_found.clear();
    m_findings->reset();
    listOps(m_setup.plan().ops());
    m_stage->setText(tr("Starting…"));
    m_estimate = TimeLeft(m_setup.plan().estimate);
    m_progress->setRange(0, 1000);
    m_clock.start();
    m_ticks.start();
    showTimeLeft();
}

void BuildPage::showTimeLeft()
{
    m_estimate.advanceTo(elapsedSeconds());
    m_progress->setValue(static_cast<int>(m_estimate.fraction() * 1000));
    // In steps, as the seconds are not that certain.
    const qint64 step = m_estimate.seconds() > 60 ? 10 : 5;
    m_timeLeft->setText(
        tr("about %1 left")
            .arg(durationText((static_cast<qint64>(m_estimate.seconds()) / step + 1) * step)));
}

void BuildPage::listOps(const QStringList& ops)
{
    m_compiling = ops;
    m_log->setOps(m_compiling);
    m_table->clear();
    for (const QString& op : m_compiling)
        showStatus(new QTreeWidgetItem(m_table, {op}), 1, tr("waiting"), Tone::Quiet);
    m_table->arrange();
    m_table->setColumnWidth(1, 140);
}

void BuildPage::showProgress(const CompileProgress& progress)
{
    const auto percent = [](double fraction) { return static_cast<int>(fraction * 100); };
    // An extension's modules are known only now.
    if (const QStringList ops = progress.fractionByOp.keys();
        std::ranges::any_of(ops, [&](const QString& op) { return !m_table->rowNamed(op); }))
        listOps(ops);
    m_estimate.note(progress, elapsedSeconds());
    for (const QString& op : m_compiling) {
        QTreeWidgetItem* row = m_table->rowNamed(op);
        const double fraction = progress.fractionByOp.value(op);
        const int left = progress.secondsLeftByOp.value(op);
        row->setText(2, left > 0 ? durationText(left) : QString());
        if (fraction >= 1)
            showStatus(row, 1, wordFor(OpState::Built), Tone::Good);
        else if (fraction > 0)
            showProgressBar(row, 1, percent(fraction));
    }
}

void BuildPage::showOpState(const OpResult& result)
{
    m_compiling.removeAll(result.name);
    if (QTreeWidgetItem* row = m_table->rowNamed(result.name)) {
        showStatus(row, 1, result.state);
        row->setText(2, {});
    }
    if (result.findings.isEmpty())
        return;
    Findings findings = result.findings;
    for (Finding& finding : findings) {
        finding.evidence.number = m_setup.log().lastLineWith(finding.evidence.text);
        finding.followOns.clear();
    }
    addMissing(m_found, findings, result.name);
    m_findings->reset();
    // The fixes come on the next page, where they can be applied.
    m_findings->addFindings(m_found, false);
}

} // namespace opwright::gui
