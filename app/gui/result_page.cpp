#include "result_page.h"

#include "core/wording/wording.h"
#include "log_view.h"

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

    body()->addLayout(verdict);
    body()->addWidget(m_table, 1);
    body()->addWidget(m_details, 1);
    body()->addLayout(rowOf({m_retry, m_installRest, m_undo, m_showLog, m_home}));

    connect(m_retry, &QPushButton::clicked, this, [this] { tryAgain(m_setup.plan().ops, false); });
    connect(m_installRest, &QPushButton::clicked, this, [this] {
        // With a wheel, all its ops are cached. Without one, the failed ones would be compiled
        // again.
        const JobResult& result = m_setup.result();
        const bool hasWheel = !result.wheel.isEmpty();
        tryAgain(hasWheel ? m_setup.plan().ops : result.survivors(m_setup.plan()),
                 hasWheel || m_setup.plan().package.isExtension);
    });
    connect(m_home, &QPushButton::clicked, this, [this] { Q_EMIT stepWanted(Home); });
    connect(m_undo, &QPushButton::clicked, this, [this] {
        m_setup.planUndo(m_setup.plan().environment.python, m_setup.plan().choices.project);
    });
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

void ResultPage::showLog(int line)
{
    (new LogDialog(m_setup.result().logFile, m_setup.plan().ops, line, this))->open();
}

void ResultPage::initializePage()
{
    const JobResult& result = m_setup.result();
    m_headline->setText(headlineOf(result));
    m_sign->show();
    m_sign->setTone(result.status == Status::Done        ? Tone::Good
                    : result.status == Status::Cancelled ? Tone::Quiet
                                                         : Tone::Bad);
    m_table->showResults(result.ops);

    Findings findings = result.allFindings();
    // Its advice is a button here.
    findings.removeIf([](const Finding& finding) {
        return finding.is(Cause::SomeOpsFailed) || finding.is(Cause::Cancelled);
    });
    m_details->reset();
    m_details->addFindings(findings);
    if (const QList<Fix> steps = nextStepsOf(m_setup.plan(), result); !steps.isEmpty()) {
        m_details->addHeading(tr("What to do next"));
        m_details->addSteps(steps);
    }
    if (!result.cures.isEmpty()) {
        m_details->addHeading(tr("Corrections that the build needed"));
        m_details->addList(textsOf(result.cures));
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
    if (choices.wheel.isEmpty())
        choices.ops = ops;
    choices.keptOps.clear();
    choices.skipFailed = skipFailed;
    m_setup.setChoices(choices);
    Q_EMIT anotherTryWanted();
}

} // namespace opwright::gui
