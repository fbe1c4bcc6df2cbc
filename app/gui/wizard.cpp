#include "wizard.h"

#include "build_page.h"
#include "environment_page.h"
#include "explain_dialog.h"
#include "fix_dialog.h"
#include "menus.h"
#include "ops_page.h"
#include "report_dialog.h"
#include "result_page.h"
#include "review_page.h"
#include "step_bar.h"
#include "toolchain_page.h"

#include <QPushButton>
#include <QScreen>

namespace opwright::gui {
namespace {

/// Returns what the first page says about the project.
Findings preselect(const Engine& engine, Choices& choices, const QString& project)
{
    if (project.isEmpty())
        return {};
    Findings findings;
    const auto failure =
        failureOf([&] { findings = engine.chooseForProject(choices, project, true); });
    // The page lists the environments, which says more than that there are several.
    if (failure && !failure->finding.is(Cause::ProjectEnvironmentUnclear))
        findings = engine.forThisHost({failure->finding});
    return findings;
}

} // namespace

Wizard::Wizard(const QString& python, const QString& project) : m_project(project)
{
    setWindowTitle("Opwright");
    setWindowFlag(Qt::WindowMinMaxButtonsHint);
    setWizardStyle(ModernStyle);
    setOptions(NoBackButtonOnStartPage | NoBackButtonOnLastPage | NoCancelButtonOnLastPage |
               HaveCustomButton1 | HaveCustomButton2 | HaveCustomButton3);
    resize(QSize(1120, 670).boundedTo(screen()->availableSize() - QSize(0, 40)));

    // The button stops a job without asking, unlike Escape and the window's own.
    disconnect(button(CancelButton), nullptr, this, nullptr);
    connect(button(CancelButton), &QAbstractButton::clicked, this,
            [this] { m_setup.isRunning() ? m_setup.cancelJob() : reject(); });
    connect(this, &QWizard::currentIdChanged, this, [this](int id) {
        button(BackButton)->setVisible(id > Environment && id < Build);
        button(NextButton)->setVisible(id < Build);
    });
    connect(&m_setup, &Setup::jobFinished, this, [this] { m_closing ? reject() : next(); });
    connect(button(CustomButton1), &QAbstractButton::clicked, this, &Wizard::explainLog);
    connect(button(CustomButton2), &QAbstractButton::clicked, this, &Wizard::showReport);
    connect(&m_setup, &Setup::assessmentChanged, this,
            [this] { button(CustomButton2)->setEnabled(!m_setup.isAssessing()); });
    // Queued, so that the pages have seen the assessment first.
    for (const auto slot : {&Wizard::resumeIfAgreed, &Wizard::returnToPageBefore})
        connect(&m_setup, &Setup::assessmentChanged, this, slot, Qt::QueuedConnection);

    Choices choices{.python = python};
    const Findings aboutProject = preselect(m_setup.engine(), choices, project);
    m_setup.startWith(choices);
    makePages(aboutProject);
    for (const Finding& problem : Engine::preferences().problems)
        QTimer::singleShot(0, this, [this, problem] { inform(this, summaryOf(problem)); });
}

Wizard::~Wizard()
{
    // It shows the setup's log, which as a member goes before this window's children.
    delete findChild<LogView*>();
}

void Wizard::makePages(const Findings& aboutProject)
{
    auto* result = new ResultPage(m_setup);
    setPage(Environment, new EnvironmentPage(m_setup, aboutProject));
    setPage(Toolchain, new ToolchainPage(m_setup));
    setPage(Ops, new OpsPage(m_setup));
    setPage(Review, new ReviewPage(m_setup));
    setPage(Build, new BuildPage(m_setup));
    setPage(Result, result);
    connect(result, &ResultPage::anotherTryWanted, this, &Wizard::returnToReview);
    for (const TextPanel* panel : findChildren<TextPanel*>())
        connect(panel, &TextPanel::applyWanted, this, &Wizard::offerFix);
    makeButtons();
    m_setup.scan(m_project);
    m_setup.reassess();
}

void Wizard::makeButtons()
{
    setButtonText(BackButton, tr("&Back"));
    setButtonText(NextButton, tr("&Next"));
    setButtonText(FinishButton, tr("&Finish"));
    setButtonText(CancelButton, tr("Close"));
    setButtonText(CustomButton1, tr("E&xplain a log…"));
    button(CustomButton1)->setObjectName("explainLog");
    setButtonText(CustomButton2, tr("Setup re&port…"));
    button(CustomButton2)->setObjectName("showReport");
    QPushButton* ide = plainButton("ide", tr("IDE"));
    ide->setMenu(new IdeMenu(m_setup.engine(), m_project, ide));
    setButton(CustomButton3, ide);
    setButtonLayout({CustomButton1, CustomButton2, CustomButton3, Stretch, BackButton, NextButton,
                     FinishButton, CancelButton});

    QPushButton* view = plainButton("view", tr("&View"));
    auto* menu = new ViewMenu(view);
    view->setMenu(menu);
    connect(menu, &ViewMenu::languageChanged, this, &Wizard::followLanguage, Qt::QueuedConnection);
    // A job's log and result are worded as it goes.
    connect(this, &QWizard::currentIdChanged, menu,
            [menu](int id) { menu->setLanguagesEnabled(id < Build); });
    const QWidget* before = sideWidget();
    setSideWidget(new StepBar(*this, view));
    delete before;
}

void Wizard::followLanguage()
{
    m_pageBefore = currentId();
    restart();
    for (int id = Result; id >= Environment; --id) {
        const QWizardPage* old = page(id);
        removePage(id);
        delete old;
    }
    makePages({});
    restart();
}

void Wizard::returnToPageBefore()
{
    if (m_setup.isAssessing())
        return;
    const int wanted = std::exchange(m_pageBefore, Environment);
    while (currentId() >= Environment && currentId() < wanted && currentPage()->isComplete())
        next();
}

void Wizard::reject()
{
    if (m_setup.isRunning() && !m_closing) {
        m_closing = confirm(this,
                            tr("Stop the build and close? Your environment is left as it was, and "
                               "what has been compiled is kept."),
                            tr("&Stop and close"));
        if (!m_closing)
            return;
    }
    if (m_setup.isRunning())
        m_setup.cancelJob();
    else
        QWizard::reject();
}

void Wizard::explainLog()
{
    const Assessment* assessment = m_setup.assessment();
    const bool exists =
        assessment && m_setup.choices().newEnvironment.isEmpty() && !m_setup.isRunning();
    auto* dialog = new ExplainDialog(
        m_setup.engine(), exists ? assessment->situation.environment.python : QString(), this);
    connect(dialog, &ExplainDialog::environmentChanged, &m_setup, &Setup::reassess);
    dialog->open();
}

void Wizard::showReport()
{
    ReportSubject subject{.problems = m_setup.problems()};
    if (const Assessment* assessment = m_setup.assessment())
        subject.assessment = *assessment;
    // During a job its result is still empty, which keeps the report from running the ops.
    if (currentId() >= Build)
        subject.job = m_setup.result();
    (new ReportDialog(m_setup.engine(), subject, this))->open();
}

void Wizard::offerFix(const Offer& offer)
{
    const bool afterJob = currentId() == Result;
    const Assessment* assessment = m_setup.assessment();
    if (!afterJob && !assessment)
        return;
    if (!m_setup.allows(offer)) {
        inform(this, tr("That fix has been applied already, and did not help."));
        return;
    }
    const auto goOn = [this, offer, afterJob] {
        m_setup.useFix(offer);
        m_resuming = afterJob;
        if (afterJob)
            returnToReview();
    };
    if (offer.fix.remedy.kind == Remedy::Kind::Choose) {
        goOn();
        return;
    }
    auto* dialog = new FixDialog(
        m_setup.engine(), offer,
        afterJob ? m_setup.result().situationAfter(m_setup.plan()) : assessment->situation, this);
    connect(dialog, &QDialog::accepted, this, goOn);
    dialog->open();
}

void Wizard::resumeIfAgreed()
{
    const Assessment* assessment = m_setup.assessment();
    if (assessment && std::exchange(m_resuming, false) && currentId() == Review &&
        assessment->isReady() && Engine::planFor(*assessment).isCoveredBy(m_setup.plan().changes))
        next();
}

void Wizard::returnToReview()
{
    // The last job may have changed the environment, so the review is made afresh.
    m_setup.reassess();
    while (currentId() > Review)
        back();
}

} // namespace opwright::gui
