#include "core/base/files.h"
#include "core/base/text.h"
#include "core/wording/wording.h"
#include "explain_dialog.h"
#include "fix_dialog.h"
#include "home_page.h"
#include "proof_dialog.h"
#include "report_dialog.h"
#include "wizard.h"

#include <QDir>
#include <QDropEvent>
#include <QMimeData>

namespace opwright::gui {
namespace {

/// `choices`, for the wheel, the package or the configuration that `goal` has, if any.
Choices withGoalOf(const Choices& goal, Choices choices)
{
    if (!goal.wheel.isEmpty()) {
        choices = choices.withEnvironmentOnly();
        choices.wheel = goal.wheel;
    } else if (!goal.package.isEmpty()) {
        choices = choices.forPackage(goal.package);
    } else if (!goal.config.isEmpty()) {
        choices = choices.withoutGoal();
        choices.config = goal.config;
        choices.ops = QStringList{configuredOpsName};
    }
    return choices;
}

} // namespace

void Wizard::start(Task task, Choices given)
{
    if (const Choices dropped = std::exchange(m_dropped, {}); dropped != Choices()) {
        given = withGoalOf(dropped, given);
        task = Task::SetUp;
    }
    m_home->showNotice({});
    m_setup.begin(task, given);
    // What is only built again needs no questions.
    goTo(task == Task::Repair || task == Task::Rebuild ? Review : Goal);
}

void Wizard::checkFirstEnvironment()
{
    // Checking starts its Python. That of a project which nobody has named can be anyone's.
    const Interpreter* first = m_home->firstEnvironment();
    if (currentId() != Home || !first || first->tie == Tie::None ||
        (first->tie == Tie::Project && m_project.isEmpty()))
        return;
    // The other tasks' trouble shows in its files, and checking them could fetch a package.
    if (first->nextTask() != Task::SetUp && first->nextTask() != Task::AddOps)
        return;
    m_setup.begin(first->nextTask(), first->startingChoices());
    m_setup.announce();
}

void Wizard::act(const Interpreter& environment, EnvironmentCard::Action action)
{
    const Choices choices{.python = environment.path, .project = environment.project};
    switch (action) {
    case EnvironmentCard::Action::Start:
        start(environment.nextTask(), environment.startingChoices());
        break;
    case EnvironmentCard::Action::Test:
        openDialog(new ProofDialog(m_setup.engine(), environment.path, this));
        break;
    case EnvironmentCard::Action::Undo:
        m_setup.planUndo(environment.path, environment.project);
        break;
    case EnvironmentCard::Action::Report:
        // With an engine of its own, as the other one remembers a single environment.
        openDialog(new ReportDialog(
            Engine(),
            [choices](const Engine& engine) { return engine.reportSubjectFor(choices, false); },
            this));
        break;
    }
}

void Wizard::openProject(const QString& folder)
{
    if (folder.isEmpty())
        return;
    m_project = absolutePath(folder);
    m_home->showNotice({});
    currentId() == Home ? m_setup.scan(m_project) : goTo(Home);
}

void Wizard::makeEnvironment(Choices choices)
{
    const bool isForProject = !m_project.isEmpty() && !QFileInfo::exists(m_project + "/.venv");
    choices.newEnvironment =
        isForProject ? m_project + "/.venv" : unusedPath(QDir::home().filePath("venvs/deepspeed"));
    choices.project = m_project;
    choices.keptOps.clear();
    // They were for the other torch.
    choices.cuda = choices.compiler = {};
    choices.earlier.reset();
    if (!choices.namesRelease())
        choices.release.clear();
    start(Task::SetUp, choices);
}

void Wizard::dragEnterEvent(QDragEnterEvent* event)
{
    const QUrl url = event->mimeData()->urls().value(0);
    if (url.isLocalFile() &&
        (!m_setup.isRunning() || Engine::meaningOf(url.toLocalFile()) == PathMeaning::Log))
        event->acceptProposedAction();
}

void Wizard::dropEvent(QDropEvent* event)
{
    const QString path = QDir::cleanPath(event->mimeData()->urls().value(0).toLocalFile());
    const PathMeaning meaning = Engine::meaningOf(path);
    const bool wantsPackage =
        currentId() == Goal && currentPage()->findChild<QAbstractButton*>("package")->isChecked();
    if (!m_setup.isRunning() || meaning == PathMeaning::Log)
        usePath(path,
                wantsPackage && meaning == PathMeaning::Project ? PathMeaning::Package : meaning);
}

void Wizard::usePath(const QString& path, PathMeaning meaning)
{
    if (meaning == PathMeaning::Log) {
        explainLog(path);
    } else if (meaning == PathMeaning::Project) {
        openProject(path);
    } else if (meaning == PathMeaning::Environment) {
        start(Task::SetUp, {.python = path});
    } else {
        const auto pathIf = [&](PathMeaning wanted) {
            return meaning == wanted ? absolutePath(path) : QString();
        };
        const Choices goal{.config = pathIf(PathMeaning::Configuration),
                           .wheel = pathIf(PathMeaning::Wheel),
                           .package = pathIf(PathMeaning::Package)};
        if (currentId() == Home) {
            m_dropped = goal;
            m_home->showNotice(
                tr("Now choose the environment for %1.").arg(QFileInfo(path).fileName()));
        } else if (currentId() == Result || !m_setup.hasBegun()) {
            start(Task::SetUp, withGoalOf(goal, m_setup.choices().withEnvironmentOnly()));
        } else {
            goTo(Goal);
            m_setup.setChoices(withGoalOf(goal, m_setup.choices()));
            m_setup.announce();
        }
    }
}

void Wizard::runErrand(const Errand& errand)
{
    const auto option = [&](const char* name) { return errand.options.value(name); };
    const Choices& present = m_setup.choices();
    if (errand.command == "cache") {
        if (confirm(this,
                    tr("Empty Opwright's cache? What it has compiled and downloaded will be made "
                       "again when it is needed."),
                    tr("&Empty it")))
            informOfFailure(this, [this] {
                inform(this, Text::tr("Freed %1.").arg(sizeText(m_setup.engine().clearCache())));
            });
        currentId() == Result ? returnToReview() : m_setup.reassess();
    } else if (errand.options.contains("new-env")) {
        Choices choices = currentId() == Home ? Choices() : present;
        choices.python = option("python");
        makeEnvironment(choices);
    } else if (!QDir::isAbsolutePath(option("python"))) {
        // The log has not said which environment it is from.
        goTo(Home);
    } else {
        const bool isRebuild = errand.command == "rebuild";
        const bool isSamePackage =
            !isRebuild && !option("package").isEmpty() && !present.package.isEmpty();
        start(isRebuild ? Task::Rebuild : Task::SetUp,
              {.python = option("python"),
               .ops = option("ops").split(',', Qt::SkipEmptyParts),
               .accelerator = option("accelerator"),
               .cpuLevel = option("cpu-level"),
               .package = isSamePackage ? present.package : option("package")});
    }
}

void Wizard::openDialog(QDialog* dialog)
{
    const auto* panel = dialog->findChild<TextPanel*>();
    if (panel && !m_setup.isRunning())
        connect(panel, &TextPanel::errandWanted, this, [this, dialog](const Errand& errand) {
            dialog->close();
            runErrand(errand);
        });
    dialog->open();
}

void Wizard::explainLog(const QString& file)
{
    const Assessment* assessment = m_setup.assessment();
    const bool exists =
        assessment && m_setup.choices().newEnvironment.isEmpty() && !m_setup.isRunning();
    auto* dialog = new ExplainDialog(
        m_setup.engine(), exists ? assessment->situation.environment.python : QString(), this);
    connect(dialog, &ExplainDialog::environmentChanged, &m_setup, &Setup::reassess);
    openDialog(dialog);
    if (!file.isEmpty())
        dialog->useFile(file);
}

void Wizard::showReport()
{
    ReportSubject subject{.problems = m_setup.problems()};
    if (const Assessment* assessment = m_setup.assessment())
        subject.assessment = *assessment;
    // During a job its result is still empty, which keeps the report from running the ops.
    if (currentId() >= Build)
        subject.job = m_setup.result();
    openDialog(new ReportDialog(
        m_setup.engine(), [subject](const Engine& /*engine*/) { return subject; }, this));
}

void Wizard::offerFixes(const QList<Offer>& offers)
{
    const bool afterJob = currentId() == Result;
    const Assessment* assessment = m_setup.assessment();
    if (offers.isEmpty() || (!afterJob && !assessment))
        return;
    if (!m_setup.allows(offers.first())) {
        inform(this, tr("That fix has been applied already, and did not help."));
        return;
    }
    const auto goOn = [this, afterJob](const QList<Offer>& applied) {
        m_setup.useFixes(applied);
        m_resuming = afterJob;
        if (afterJob)
            returnToReview();
    };
    if (offers.size() == 1 && offers.first().fix.remedy.kind == Remedy::Kind::Choose) {
        goOn(offers);
        return;
    }
    auto* dialog = new FixDialog(
        m_setup.engine(), offers,
        afterJob ? m_setup.result().situationAfter(m_setup.plan()) : assessment->situation, this);
    connect(dialog, &QDialog::accepted, this, [goOn, dialog] { goOn(dialog->offers()); });
    if (!afterJob)
        connect(dialog, &FixDialog::failed, &m_setup, &Setup::reassess);
    openDialog(dialog);
}

void Wizard::offerUndo(const Rollback& rollback)
{
    const QString question =
        tr("Undo the last change to %1?").arg(shownPath(rollback.environment.prefix));
    if (!confirm(this, question + "\n\n" + changesOf(rollback).join('\n'), tr("&Undo")))
        return;
    if (currentId() == Home)
        m_home->showNotice(tr("Undoing…"));
    m_setup.undo(rollback);
}

void Wizard::finishUndo(const Findings& problems)
{
    if (currentId() != Home)
        return;
    m_home->showNotice(problems.isEmpty() ? tr("The last change is undone.") : QString(),
                       m_setup.engine().forThisHost(problems));
    m_setup.scan(m_project);
}

} // namespace opwright::gui
