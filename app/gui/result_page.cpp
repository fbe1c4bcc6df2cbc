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

    connect(m_retry, &QPushButton::clicked, this, [this] { tryAgain(false); });
    connect(m_installRest, &QPushButton::clicked, this, [this] { tryAgain(true); });
    connect(m_home, &QPushButton::clicked, this, [this] { Q_EMIT stepWanted(Home); });
    connect(m_undo, &QPushButton::clicked, this, [this] {
        m_setup.planUndo(m_setup.plan().common().environment.python,
                         m_setup.plan().common().request.project);
    });
    connect(&setup, &Setup::undoEnded, this,
            [this](const Findings& problems, const QString& package) {
                m_details->reset();
                m_details->addFindings(problems);
                if (problems.isEmpty()) {
                    m_headline->setText(package.isEmpty()
                                            ? tr("The install is undone.")
                                            : tr("The install of %1 is undone.").arg(package));
                    m_details->addRows(
                        {{tr("Environment"), m_setup.plan().common().environment.prefix}});
                    m_sign->hide();
                    m_table->hide();
                    m_undo->setVisible(!package.isEmpty());
                }
            });
    connect(m_showLog, &QPushButton::clicked, this, [this] { showLog(0); });
    connect(m_details, &TextPanel::lineWanted, this, &ResultPage::showLog);
}

void ResultPage::showLog(int line)
{
    (new LogDialog(m_setup.result().logFile, m_setup.plan().ops(), line, this))->open();
}

void ResultPage::initializePage()
{
    const JobResult& result = m_setup.result();
    m_headline->setText(headlineOf(result));
    m_sign->show();
    m_sign->setTone(result.status == Status::Done        ? Tone::Good
                    : result.status == Status::Cancelled ? Tone::Quiet
                                                         : Tone::Bad);
    m_table->showResults(result.ops());

    Findings findings = result.allFindings();
    // The advice of these findings is a button on this page.
    findings.removeIf([](const Finding& finding) {
        return finding.is(Cause::SomeOpsFailed) || finding.is(Cause::Cancelled);
    });
    m_details->reset();
    m_details->addFindings(findings);
    if (const QList<Fix> steps = nextStepsOf(m_setup.plan(), result); !steps.isEmpty()) {
        m_details->addHeading(tr("What to do next"));
        m_details->addSteps(steps);
    }
    if (!result.cures().isEmpty()) {
        m_details->addHeading(tr("Corrections that the build needed"));
        m_details->addList(textsOf(result.cures()));
    }
    m_details->addHeading(tr("Files"));
    NamedValues files =
        NamedValues{{tr("Environment"), m_setup.plan().common().environment.prefix}} +
        wheelsOf(result) + NamedValues{{tr("Log"), result.logFile}};
    files.removeIf([](const auto& row) { return row.second.isEmpty(); });
    m_details->addRows(files);

    m_retry->setVisible(result.status != Status::Done);
    m_installRest->setVisible(!result.delivered &&
                              (hasCause(result.allFindings(), Cause::SomeOpsFailed) ||
                               hasCause(result.findings, Cause::SomePackagesFailed)));
    m_undo->setVisible(result.installed && result.delivered);
    m_showLog->setVisible(!result.logFile.isEmpty());
}

void ResultPage::tryAgain(bool withoutFailed)
{
    Request request = m_setup.request();
    request.skipFailed = withoutFailed;
    for (const PackagePlan& plan : m_setup.plan().packages) {
        if (!plan.builds() || !plan.package.choosesOps())
            continue;
        Wanted& wanted = request.wanted(plan.package.name);
        wanted.ops = plan.ops;
        wanted.carried.keptOps.clear();
        // With a wheel, all its ops are cached. Without one, the failed ones would be compiled
        // again.
        if (const PackageResult result = m_setup.result().packages.value(0);
            withoutFailed && request.packages.size() == 1 && result.wheel.isEmpty()) {
            wanted.ops = result.survivors();
            request.skipFailed = false;
        }
    }
    m_setup.setRequest(request);
    Q_EMIT anotherTryWanted();
}

} // namespace opwright::gui
