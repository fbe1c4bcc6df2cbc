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
Request withGoalOf(const Request& goal, Request request)
{
    if (!goal.first().wheel.isEmpty()) {
        request = request.withEnvironmentOnly();
        request.first().wheel = goal.first().wheel;
    } else if (!goal.first().spec.isEmpty()) {
        request = request.forPackages({goal.first().spec});
    } else if (!goal.first().config.isEmpty()) {
        request = request.withoutGoal();
        request.first().config = goal.first().config;
        request.first().ops = QStringList{configuredOpsName};
    }
    return request;
}

} // namespace

void Wizard::start(Task task, Request given)
{
    if (const Request dropped = std::exchange(m_dropped, {}); dropped != Request()) {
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
    if (currentId() != Home || !first || first->relevance == Relevance::None ||
        (first->relevance == Relevance::Project && m_project.isEmpty()))
        return;
    // The other tasks' trouble shows in its files, and checking them could fetch a package.
    if ((first->nextTask() != Task::SetUp && first->nextTask() != Task::AddOps) ||
        (m_project.isEmpty() && Engine::canSetUp(first->project)))
        return;
    m_setup.begin(first->nextTask(), first->startingRequest());
    m_setup.announce();
}

void Wizard::act(const Interpreter& environment, EnvironmentCard::Action action)
{
    const Request request{.python = environment.path, .project = environment.project};
    switch (action) {
    case EnvironmentCard::Action::Start:
        start(environment.nextTask(), environment.startingRequest());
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
            [request](const Engine& engine) { return engine.reportSubjectFor(request, false); },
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

void Wizard::makeEnvironment(Request request)
{
    const bool isForProject = !m_project.isEmpty() && !pathExists(m_project + "/.venv");
    request.newEnvironment =
        isForProject ? m_project + "/.venv" : unusedPath(QDir::home().filePath("venvs/deepspeed"));
    request.project = m_project;
    // The project's own tool decides where the environment goes, and which Python it gets.
    if (isForProject && Engine::canSetUp(m_project) && request.python.isEmpty())
        request.setup = SetupChoices{.isPythonOpen = true};
    // These were for the other torch.
    request.tools.cuda = request.tools.compiler = {};
    for (Wanted& wanted : request.packages)
        wanted.carried = {.secretNames = wanted.carried.secretNames};
    start(Task::SetUp, request);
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
        const Request goal{.packages = {{.spec = pathIf(PathMeaning::Package),
                                         .wheel = pathIf(PathMeaning::Wheel),
                                         .config = pathIf(PathMeaning::Configuration)}}};
        if (currentId() == Home) {
            m_dropped = goal;
            m_home->showNotice(tr("Now choose the environment for %1.").arg(fileNameOf(path)));
        } else if (currentId() == Result || !m_setup.hasBegun()) {
            start(Task::SetUp, withGoalOf(goal, m_setup.request().withEnvironmentOnly()));
        } else {
            goTo(Goal);
            m_setup.setRequest(withGoalOf(goal, m_setup.request()));
            m_setup.announce();
        }
    }
}

void Wizard::runOwnCommand(const OwnCommand& own)
{
    const auto option = [&](const char* name) { return own.options.value(name); };
    const Request& present = m_setup.request();
    if (own.kind == OwnCommand::Kind::ClearCache) {
        if (confirm(this,
                    tr("Empty Opwright's cache? What it has compiled and downloaded will be made "
                       "again when it is needed."),
                    tr("&Empty it")))
            informOfFailure(this, [this] {
                inform(this, Text::tr("Freed %1.").arg(sizeText(m_setup.engine().clearCache())));
            });
        currentId() == Result ? returnToReview() : m_setup.reassess();
    } else if (own.options.contains("new-env")) {
        Request request = currentId() == Home ? Request() : present;
        request.python = option("python");
        makeEnvironment(request);
    } else if (!QDir::isAbsolutePath(option("python"))) {
        // The log has not said which environment it is from.
        goTo(Home);
    } else {
        const bool isRebuild = own.kind == OwnCommand::Kind::Rebuild;
        const bool isSamePackage =
            !isRebuild && !option("package").isEmpty() && !present.first().spec.isEmpty();
        start(isRebuild ? Task::Rebuild : Task::SetUp,
              {.python = option("python"),
               .tools = {.accelerator = acceleratorNamed(option("accelerator")),
                         .cpuLevel = option("cpu-level")},
               .packages =
                   isSamePackage
                       ? present.forPackages(mapped(present.packages, &Wanted::spec)).packages
                       : QList<Wanted>{{.spec = option("package"),
                                        .ops = option("ops").split(',', Qt::SkipEmptyParts)}}});
    }
}

void Wizard::openDialog(QDialog* dialog)
{
    const auto* panel = dialog->findChild<TextPanel*>();
    if (panel && !m_setup.isRunning())
        connect(panel, &TextPanel::ownCommandWanted, this, [this, dialog](const OwnCommand& own) {
            dialog->close();
            runOwnCommand(own);
        });
    dialog->open();
}

void Wizard::explainLog(const QString& file)
{
    const Assessment* assessment = m_setup.assessment();
    const bool exists =
        assessment && m_setup.request().newEnvironment.isEmpty() && !m_setup.isRunning();
    auto* dialog = new ExplainDialog(
        m_setup.engine(), exists ? assessment->common().environment.python : QString(), this);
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
    const Situation situation =
        afterJob ? m_setup.result().situationAfter(m_setup.plan()) : assessment->common();
    if (!m_setup.trail().allows(offers.first(), situation.request)) {
        inform(this, tr("That fix has been applied already, and did not help."));
        return;
    }
    const auto goOn = [this, afterJob](const FixProgress& progress) {
        m_setup.useFixes(progress);
        m_resuming = afterJob;
        if (afterJob)
            returnToReview();
    };
    if (offers.size() == 1 && offers.first().fix.remedy.kind == Remedy::Kind::Choose) {
        goOn(applyAgreed(m_setup.engine(), offers, situation, m_setup.trail()));
        return;
    }
    auto* dialog = new FixDialog(m_setup.engine(), offers, situation, this, m_setup.trail());
    connect(dialog, &QDialog::accepted, this, [goOn, dialog] { goOn(dialog->progress()); });
    if (!afterJob)
        connect(dialog, &FixDialog::failed, &m_setup, &Setup::reassess);
    openDialog(dialog);
}

void Wizard::offerUndo(const Rollback& rollback)
{
    const Environment& environment = rollback.environment;
    const QString place = shownPath(environment.prefix);
    const QString question =
        rollback.package.isEmpty()
            ? tr("Undo the last change to %1?").arg(place)
            : tr("Undo the last install of %1 in %2?").arg(rollback.package, place);
    const QStringList packages = environment.history.undoablePackages();
    const bool offersSingles = rollback.package.isEmpty() && packages.size() > 1 &&
                               environment.history.openInstall == OpenInstall::None;
    const std::optional<QString> answer =
        confirmOrChoose(this, question + "\n\n" + changesOf(rollback).join('\n'), tr("&Undo"),
                        tr("Undo &only"), offersSingles ? packages : QStringList());
    if (answer && !answer->isEmpty())
        m_setup.planUndo(environment.python, m_project, *answer);
    if (answer != QString())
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
