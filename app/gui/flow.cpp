#include "flow.h"

#include "core/base/files.h"
#include "dialogs/new_environment_dialog.h"
#include "state/selection.h"

#include <QDir>

namespace opwright::gui {

Flow::Flow(QWidget* window, QString project)
    : undoing(engine, window), m_window(window), m_project(std::move(project))
{
    connect(&discovery, &Discovery::changed, this, &Flow::changed);
    connect(&setup, &Setup::changed, this, &Flow::changed);
    connect(&fixer, &Fixer::changed, this, &Flow::changed);
    connect(&job, &JobRun::changed, this, &Flow::changed);
    connect(&undoing, &Undoing::busyChanged, this, &Flow::changed);

    connect(&setup, &Setup::begun, this, [this] {
        showsAllOps = false;
        fixer.forget();
        job.forget();
    });
    connect(&discovery, &Discovery::finished, this, &Flow::checkFirstEnvironment);
    // Queued, so that the page has shown the verdict first.
    connect(&setup, &Setup::changed, this, &Flow::goOnIfAgreed, Qt::QueuedConnection);
    connect(&fixer, &Fixer::finished, this, &Flow::finishFixes);
    connect(&fixer, &Fixer::interrupted, this, [this] {
        m_agreed.reset();
        if (m_lastStep != PageId::Result)
            setup.reassess();
    });
    connect(&job, &JobRun::finished, this, &Flow::finishJob);
    connect(&undoing, &Undoing::undone, this, &Flow::finishUndo);
    connect(&undoing, &Undoing::failed, this,
            [this](const Findings& findings) { tell({.findings = findings}); });
    discovery.scan(m_project);
}

bool Flow::canGoTo(PageId step) const
{
    if (step > PageId::Result || step == m_lastStep)
        return true;
    switch (step) {
    case PageId::Environment:
        return !isWorking();
    case PageId::Packages:
        return !isWorking() && m_hasChosen;
    case PageId::Check:
        return !isWorking() && m_hasChosen && setup.hasPackages();
    case PageId::Build:
        return job.hasStarted() && !fixer.isRunning();
    default:
        return job.hasEnded() && !fixer.isRunning();
    }
}

void Flow::goTo(PageId step)
{
    if (step == m_step)
        return;
    if (step < PageId::Check)
        m_agreed.reset();
    m_step = step;
    m_lastStep = step <= PageId::Result ? step : m_lastStep;
    m_notice = {};
    if (step != PageId::History)
        historyOf.clear();
    if (step == PageId::Environment)
        discovery.scan(m_project);
    if (step == PageId::Packages || step == PageId::Check)
        setup.refresh();
    Q_EMIT stepChanged();
}

void Flow::tell(const Notice& notice)
{
    m_notice = notice;
    Q_EMIT noticeChanged();
}

Request Flow::withPreferences(Request request) const
{
    if (request.tools.jobs == 0)
        request.tools.jobs = Engine::preferences().jobs;
    return request;
}

void Flow::beginSetup(Task task, Request given)
{
    // The first cards should not have to wait for the engine.
    if (!given.setup && Engine::setsUpWholeProject(task, given))
        given.setup = SetupChoices();
    setup.begin(task, withPreferences(given));
}

void Flow::start(Task task, Request given)
{
    const QString dropped = std::exchange(m_dropped, {});
    if (!dropped.isEmpty()) {
        task = Task::SetUp;
        given.setup.reset();
        given.packages = {wantedFor(dropped)};
    }
    m_hasChosen = true;
    m_agreed.reset();
    beginSetup(task, given);
    // What is only built again needs no questions.
    goTo(task == Task::Repair || task == Task::Rebuild ? PageId::Check : PageId::Packages);
}

void Flow::checkFirstEnvironment()
{
    const Interpreter first = discovery.environments().value(0);
    // Checking starts its Python. That of a project which nobody has named can be anyone's.
    if (m_step != PageId::Environment || m_hasChosen || !first.isWorthShowing() ||
        first.relevance == Relevance::None ||
        (first.relevance == Relevance::Project && m_project.isEmpty()))
        return;
    // The other tasks' trouble shows in its files, and checking them could fetch a package.
    if ((first.nextTask() != Task::SetUp && first.nextTask() != Task::AddOps) ||
        (m_project.isEmpty() && Engine::canSetUp(first.project)))
        return;
    beginSetup(first.nextTask(), first.startingRequest());
}

void Flow::openProject(const QString& folder)
{
    if (folder.isEmpty())
        return;
    m_project = absolutePath(folder);
    m_hasChosen = false;
    tell({});
    m_step == PageId::Environment ? discovery.scan(m_project) : goTo(PageId::Environment);
}

void Flow::makeEnvironment(Request request)
{
    const bool isForProject = !m_project.isEmpty() && !pathExists(m_project + "/.venv");
    auto* dialog = new NewEnvironmentDialog(
        isForProject ? m_project + "/.venv" : unusedPath(QDir::home().filePath("venvs/torch")),
        request.python, m_window);
    request.project = isForProject ? m_project : QString();
    if (!isForProject)
        request.setup.reset();
    // These were for the other torch.
    request.tools.cuda = request.tools.compiler = {};
    for (Wanted& wanted : request.packages)
        wanted.carried = {.secretNames = wanted.carried.secretNames};
    connect(dialog, &QDialog::accepted, this, [this, dialog, request]() mutable {
        request.newEnvironment = dialog->folder();
        request.python = dialog->python();
        // The project's own files say which Python it gets.
        if (Engine::canSetUp(request.project) && request.python.isEmpty() && isDefault(request))
            request.setup = SetupChoices{.isPythonOpen = true};
        start(Task::SetUp, request);
    });
    dialog->open();
}

void Flow::usePath(const QString& path, PathMeaning meaning)
{
    if (meaning == PathMeaning::Log) {
        explainLog(path);
    } else if (meaning == PathMeaning::Project) {
        openProject(path);
    } else if (meaning == PathMeaning::Environment) {
        start(Task::SetUp, {.python = path});
    } else if (m_lastStep == PageId::Environment) {
        goTo(PageId::Environment);
        m_dropped = absolutePath(path);
        tell({tr("Now choose the environment for %1.").arg(fileNameOf(path))});
    } else if (m_lastStep >= PageId::Build) {
        m_dropped = absolutePath(path);
        start(Task::SetUp, setup.request().withEnvironmentOnly());
    } else {
        goTo(PageId::Packages);
        setup.change(catalogue.adding(wantedFor(absolutePath(path))));
    }
}

void Flow::runOwnCommand(const OwnCommand& own)
{
    const auto option = [&](const char* name) { return own.options.value(name); };
    const bool hasPresent =
        m_lastStep != PageId::Environment && !setup.request().packages.isEmpty();
    Request present = hasPresent ? setup.request() : Request();
    if (own.kind == OwnCommand::Kind::ClearCache) {
        offerEmptyingCache();
    } else if (own.options.contains("new-env")) {
        present.python = option("python");
        makeEnvironment(present);
    } else if (own.options.contains("project") && !own.options.contains("python")) {
        m_project = option("project");
        start(Task::SetUp, {.project = m_project});
    } else if (!QDir::isAbsolutePath(option("python"))) {
        // The log has not said which environment it is from.
        goTo(PageId::Environment);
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

} // namespace opwright::gui
