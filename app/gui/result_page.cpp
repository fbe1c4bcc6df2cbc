#include "result_page.h"

#include "core/wording/wording.h"
#include "log_view.h"

#include <QEvent>
#include <QHeaderView>

namespace opwright::gui {

ResultPage::ResultPage(Setup& setup)
    : Page(tr("Result"), tr("An op counts as proven only if it ran and matched plain torch.")),
      m_setup(setup)
{
    emphasise(m_headline, 1.15);
    m_details->setLinksLines(true);
    auto* verdict = new QHBoxLayout;
    verdict->addWidget(m_sign);
    verdict->addWidget(m_headline, 1);
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {m_retry, m_installRest, m_undo, m_showLog})
        buttons->addWidget(button);
    buttons->addStretch();
    body()->addLayout(verdict);
    body()->addWidget(m_table, 1);
    body()->addWidget(m_details, 1);
    body()->addLayout(buttons);

    connect(m_retry, &QPushButton::clicked, this, [this] { tryAgain(m_setup.plan().ops, false); });
    connect(m_installRest, &QPushButton::clicked, this, [this] {
        // With a wheel, all its ops are cached. Without one, the failed ones would be compiled
        // again.
        const JobResult& result = m_setup.result();
        const bool hasWheel = !result.wheel.isEmpty();
        tryAgain(hasWheel ? m_setup.plan().ops : result.survivors(m_setup.plan()),
                 hasWheel || m_setup.plan().package.isExtension);
    });
    connect(m_undo, &QPushButton::clicked, &setup, &Setup::planUndo);
    connect(&setup, &Setup::undoPlanned, this, &ResultPage::offerUndo);
    connect(&setup, &Setup::undoEnded, this, [this](const Findings& problems) {
        m_details->reset();
        m_details->addFindings(problems);
        if (problems.isEmpty()) {
            m_headline->setText(tr("The install is undone."));
            m_details->addRows({{tr("Environment"), m_setup.plan().environment.prefix}});
            for (QWidget* outdated : QWidgetList{m_sign, m_table, m_undo})
                outdated->hide();
        }
    });
    connect(m_showLog, &QPushButton::clicked, this, [this] { showLog(0); });
    connect(m_details, &TextPanel::lineWanted, this, &ResultPage::showLog);
}

void ResultPage::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showSign();
}

void ResultPage::showSign()
{
    const Status status = m_setup.result().status;
    const Tone tone = status == Status::Done        ? Tone::Good
                      : status == Status::Cancelled ? Tone::Quiet
                                                    : Tone::Bad;
    m_sign->setPixmap(
        QIcon(signOf(tone, colourOf(tone))).pixmap(QSize(26, 26), devicePixelRatio()));
}

void ResultPage::showLog(int line)
{
    (new LogDialog(m_setup.result().logFile, m_setup.plan().ops, line, this))->open();
}

void ResultPage::offerUndo(const Rollback& rollback)
{
    if (confirm(this, changesOf(rollback).join('\n'), tr("&Undo")))
        m_setup.undo(rollback);
}

void ResultPage::initializePage()
{
    const JobResult& result = m_setup.result();
    m_headline->setText(headlineOf(result));
    m_sign->show();
    showSign();
    m_table->clear();
    for (const OpResult& op : result.ops)
        showStatus(
            new QTreeWidgetItem(m_table, {op.name,
                                          {},
                                          op.state == OpState::Built
                                              ? tr("It was not installed, so it has not run.")
                                              : textOf(op.detail)}),
            1, op.state);
    m_table->arrange();
    m_table->setMaximumHeight(
        m_table->header()->sizeHint().height() + 8 +
        m_table->topLevelItemCount() *
            m_table->sizeHintForIndex(m_table->model()->index(0, 0)).height());
    m_table->setVisible(!result.ops.isEmpty());

    Findings findings = result.allFindings();
    // Its advice is a button here.
    findings.removeIf([](const Finding& finding) { return finding.is(Cause::SomeOpsFailed); });
    m_details->reset();
    m_details->addFindings(findings);
    if (const QList<Fix> steps = nextStepsOf(m_setup.plan(), result); !steps.isEmpty()) {
        m_details->addHeading(tr("What to do next"));
        m_details->addSteps(steps);
    }
    m_details->addHeading(tr("Files"));
    QList<std::pair<QString, QString>> files{
        {tr("Environment"), m_setup.plan().environment.prefix},
        {tr("Wheel"), result.pinnedWheel.isEmpty() ? result.wheel : result.pinnedWheel},
        {tr("Log"), result.logFile}};
    files.removeIf([](const auto& row) { return row.second.isEmpty(); });
    m_details->addRows(files);

    m_retry->setVisible(result.status != Status::Done);
    m_installRest->setVisible(!result.survivors(m_setup.plan()).isEmpty());
    m_undo->setVisible(result.installed && result.delivered);
    m_showLog->setVisible(!result.logFile.isEmpty());
}

void ResultPage::tryAgain(const QStringList& ops, bool skipFailed)
{
    Choices choices = m_setup.choices();
    choices.ops = ops;
    choices.skipFailed = skipFailed;
    m_setup.setChoices(choices);
    Q_EMIT anotherTryWanted();
}

} // namespace opwright::gui
