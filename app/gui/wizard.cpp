#include "wizard.h"

#include "build_page.h"
#include "core/wording/wording.h"
#include "goal_page.h"
#include "home_page.h"
#include "menus.h"
#include "ops_page.h"
#include "result_page.h"
#include "review_page.h"
#include "step_bar.h"
#include "toolchain_page.h"

#include <QApplication>
#include <QFileDialog>
#include <QScopedValueRollback>
#include <QScreen>

namespace opwright::gui {

Wizard::Wizard(const QString& python, QString project) : m_project(std::move(project))
{
    setWindowTitle("Opwright");
    setWindowFlag(Qt::WindowMinMaxButtonsHint);
    setWizardStyle(ModernStyle);
    setOptions(HaveCustomButton1 | HaveCustomButton2 | HaveCustomButton3);
    setAcceptDrops(true);
    resize(QSize(1120, 670).boundedTo(screen()->availableSize() - QSize(0, 40)));

    // The button stops a job without asking, unlike Escape and the window's own.
    disconnect(button(CancelButton), nullptr, this, nullptr);
    connect(button(CancelButton), &QAbstractButton::clicked, this,
            [this] { m_setup.isRunning() ? m_setup.cancelJob() : reject(); });
    connect(button(CustomButton1), &QAbstractButton::clicked, this, [this] { explainLog({}); });
    connect(button(CustomButton2), &QAbstractButton::clicked, this, &Wizard::showReport);
    connect(this, &QWizard::currentIdChanged, this, &Wizard::enterStep);
    connect(&m_setup, &Setup::stopping, this, [this] { button(CancelButton)->setEnabled(false); });
    connect(&m_setup, &Setup::jobFinished, this, &Wizard::finishJob);
    connect(&m_setup, &Setup::undoPlanned, this, &Wizard::offerUndo);
    connect(&m_setup, &Setup::undoEnded, this, &Wizard::finishUndo);
    connect(&m_setup, &Setup::assessmentChanged, this,
            [this] { button(CustomButton2)->setEnabled(!m_setup.isAssessing()); });
    // Queued, so that the pages have seen them first.
    connect(&m_setup, &Setup::assessmentChanged, this, &Wizard::resumeIfAgreed,
            Qt::QueuedConnection);
    connect(&m_setup, &Setup::scanFinished, this, &Wizard::checkFirstEnvironment,
            Qt::QueuedConnection);

    makePages();
    restart();
    if (!python.isEmpty())
        start(Task::SetUp, {.python = python, .project = m_project});
    for (const Finding& problem : Engine::preferences().problems)
        QTimer::singleShot(0, this, [this, problem] { inform(this, summaryOf(problem)); });
}

Wizard::~Wizard()
{
    // The view shows the setup's log, which as a member goes before this window's children.
    delete findChild<LogView*>();
}

void Wizard::makePages()
{
    m_home = new HomePage(m_setup);
    auto* result = new ResultPage(m_setup);
    const QList<Page*> pages{m_home,
                             new GoalPage(m_setup),
                             new ToolchainPage(m_setup),
                             new OpsPage(m_setup),
                             new ReviewPage(m_setup),
                             new BuildPage(m_setup),
                             result};
    for (int id = Home; id <= Result; ++id) {
        setPage(id, pages[id]);
        connect(pages[id], &Page::stepWanted, this, &Wizard::goTo);
        connect(pages[id], &Page::fixAllWanted, this,
                [this] { offerFixes(m_setup.fixesForAll()); });
        for (const TextPanel* panel : pages[id]->findChildren<TextPanel*>()) {
            connect(panel, &TextPanel::applyWanted, this,
                    [this](const Offer& offer) { offerFixes({offer}); });
            connect(panel, &TextPanel::ownCommandWanted, this, &Wizard::runOwnCommand);
        }
    }
    connect(result, &ResultPage::anotherTryWanted, this, &Wizard::returnToReview);
    connect(m_home, &HomePage::chosen, this, &Wizard::act);
    connect(m_home, &HomePage::newEnvironmentWanted, this, [this] { makeEnvironment({}); });
    connect(m_home, &HomePage::projectWanted, this, [this] {
        openProject(QFileDialog::getExistingDirectory(this, tr("The project's folder")));
    });
    connect(m_home, &HomePage::pathGiven, this, [this](const QString& path) {
        const PathMeaning meaning = Engine::meaningOf(path);
        usePath(path, meaning == PathMeaning::Log ? PathMeaning::Environment : meaning);
    });
    makeButtons();
    m_setup.announce();
}

void Wizard::makeButtons()
{
    setButtonText(BackButton, tr("&Back"));
    setButtonText(NextButton, tr("&Next"));
    setButtonText(FinishButton, tr("&Finish"));
    setButtonText(CancelButton, tr("Close"));
    setButtonText(CustomButton1, tr("E&xplain a log…"));
    button(CustomButton1)->setObjectName("explainLog");
    setButtonText(CustomButton2, tr("Re&port…"));
    button(CustomButton2)->setObjectName("showReport");
    QPushButton* ide = plainButton("ide", tr("IDE"));
    ide->setMenu(new IdeMenu(m_setup.engine(), m_project, ide));
    setButton(CustomButton3, ide);

    QPushButton* view = plainButton("view", tr("&View"));
    auto* menu = new ViewMenu(view);
    view->setMenu(menu);
    connect(menu, &ViewMenu::languageChanged, this, &Wizard::followLanguage, Qt::QueuedConnection);
    // A job's log and result are worded as it goes.
    connect(this, &QWizard::currentIdChanged, menu,
            [menu](int id) { menu->setLanguagesEnabled(id < Build); });
    const QWidget* before = sideWidget();
    setSideWidget(new StepBar(*this, m_setup, view));
    delete before;
}

void Wizard::enterStep(int step)
{
    // On the first page, each environment has a button for its report.
    QList<WizardButton> buttons{CustomButton1, CustomButton2, CustomButton3, Stretch};
    if (step == Home)
        buttons.removeOne(CustomButton2);
    if (step > Home && step < Build)
        buttons << BackButton << NextButton;
    setButtonLayout(buttons << (step == Result ? FinishButton : CancelButton));
    if (step == Home && !m_isMoving)
        m_setup.scan(m_project);
}

int Wizard::nextId() const
{
    return m_jump ? *m_jump : QWizard::nextId();
}

void Wizard::initializePage(int id)
{
    // The new page's buttons go by where it leads itself.
    m_jump.reset();
    QWizard::initializePage(id);
}

void Wizard::goTo(int step)
{
    const auto jump = [this](int id) {
        m_jump = id;
        next();
    };
    const QScopedValueRollback moving(m_isMoving, step != Home);
    while (currentId() > step)
        back();
    // So that Back leads there.
    if (currentId() == Home && step > Goal)
        jump(Goal);
    if (currentId() < step)
        jump(step);
}

void Wizard::followLanguage()
{
    const int before = currentId();
    goTo(Home);
    for (int id = Result; id >= Home; --id) {
        const QWizardPage* old = page(id);
        removePage(id);
        delete old;
    }
    makePages();
    restart();
    goTo(before);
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

void Wizard::finishJob()
{
    button(CancelButton)->setEnabled(true);
    if (m_closing) {
        reject();
        return;
    }
    goTo(Result);
    QApplication::alert(this);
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
    goTo(Review);
}

} // namespace opwright::gui
