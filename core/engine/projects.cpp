#include "projects.h"

#include "core/base/json_values.h"
#include "core/discovery/project_interpreter.h"
#include "core/packages/config_ops.h"
#include "core/packages/recipes.h"
#include "core/projects/declaring_files.h"
#include "core/projects/pin.h"
#include "core/projects/project_files.h"
#include "core/projects/project_folders.h"
#include "engine.h"

#include <QDir>
#include <QSysInfo>

namespace opwright {

void requireProject(const QString& project)
{
    if (!QFileInfo(absolutePath(project)).isDir())
        throw badInput(Cause::ProjectNotFound, fact::path(project));
}

Findings Engine::chooseForProject(Request& request, const QString& project, bool withConfig) const
{
    requireProject(project);
    const Context context = newContext();
    const QString folder = request.project = absolutePath(project);
    Findings findings;
    if (!request.python.isEmpty())
        request.python = interpreterMeant(request.python, folder, context);
    else if (request.newEnvironment.isEmpty())
        request.python = interpreterOfProject(folder, findings, context);

    const bool hasOps =
        !request.first().ops.isEmpty() ||
        !choicesAmong(readJson(folder + '/' + savedChoicesName), defaultPackage().name).isEmpty();
    const QStringList configs =
        withConfig && !hasOps ? configsInProject(folder, defaultPackage()) : QStringList();
    if (configs.size() == 1) {
        chooseConfig(request, configs.first());
        findings << makeFinding(Cause::ProjectConfig, fact::path(request.first().config));
    } else if (configs.size() > 1) {
        findings << makeFinding(Cause::ProjectConfigSeveral, fact::found(configs));
    }
    return forThisHost(findings);
}

Findings Engine::chooseDefaultTarget(Request& request, bool withConfig) const
{
    const Context context = newContext();
    const QString project = currentProject();
    request.python = activatedInterpreter(context, project.isEmpty());
    if (project.isEmpty() && request.python.isEmpty())
        throw badInput(Cause::BadOptionNoTarget);
    if (project.isEmpty())
        return {};
    Findings findings;
    const auto failure =
        failureOf([&] { findings = chooseForProject(request, project, withConfig); });
    if (!failure)
        return findings;
    request.python = activatedInterpreter(context, true);
    // A project that has a lock file lacks its environment only until its tool has made it.
    if (failure->finding.cause != Cause::ProjectEnvironmentUnclearNone ||
        request.python.isEmpty() || !environmentsOfLock(project, context).isEmpty())
        throw Failure(*failure);
    return chooseForProject(request, project, withConfig);
}

Findings Engine::chooseForSetup(Request& request, const QString& project) const
{
    const Context context = newContext();
    const QString around = currentProject();
    const QString folder = !project.isEmpty() ? project
                           : around.isEmpty() || declaresPackages(QDir::currentPath())
                               ? QDir::currentPath()
                               : around;
    requireProject(folder);
    request.project = absolutePath(folder);
    request.setup = request.setup.value_or(SetupChoices());
    // A tool that has a lock file takes no notice of what the shell has activated.
    if (project.isEmpty() && (request.python + request.newEnvironment).isEmpty() &&
        environmentsOfLock(request.project, context).isEmpty())
        request.python = activatedInterpreter(context, false);
    Findings findings;
    const auto failure = failureOf([&] { findings = chooseForProject(request, folder, false); });
    if (failure && failure->finding.cause != Cause::ProjectEnvironmentUnclearNone)
        throw Failure(*failure);
    // The command that a setup ends with needs no activated environment.
    return filtered(findings,
                    [](const Finding& each) { return !each.is(Cause::ProjectPythonDiffers); });
}

bool Engine::canSetUp(const QString& project)
{
    return !project.isEmpty() && declaresPackages(absolutePath(project));
}

QString Engine::currentProject()
{
    return projectAround(QDir::currentPath(), Host::current());
}

std::optional<Project> projectOf(const Situation& situation, const Context& context)
{
    const Request& request = situation.request;
    std::optional<Project> project = findProject(situation.environment, request.project, context);
    if (!project && request.pinning == Pinning::Always) {
        const QString around = Engine::currentProject();
        project = findProject(situation.environment,
                              around.isEmpty() ? QDir::currentPath() : around, context);
    }
    if (!project)
        return std::nullopt;
    if (request.setup)
        project->chosenFiles = request.setup->files.filter(QRegularExpression(R"(\.(txt|in)$)"));
    project = readProject(*project, situation.package.name, situation.environment,
                          situation.machine, context);
    if (!project->problems.isEmpty() && request.pinning != Pinning::Never)
        throw Failure(project->problems.first(), Status::BadInput);
    return project;
}

std::optional<Project> projectFor(const QString& folder, const QString& package,
                                  const Environment& environment, const Context& context)
{
    const auto found =
        findProject(environment, folder.isEmpty() ? folder : absolutePath(folder), context);
    const Machine system{.system = {.processor = QSysInfo::currentCpuArchitecture()},
                         .isWindows = platform::isWindows()};
    return found ? std::optional(readProject(*found, package, environment, system, context))
                 : std::nullopt;
}

QString pinWheel(const PackagePlan& plan, PackageResult& result, std::list<ProjectChange>& pins,
                 Transaction& transaction, bool isLast, JobContext& context)
{
    const QString& wheel = result.wheel;
    context.startStage(say(Say::Pinning, plan.package.title()));
    // Read again: the user has had minutes to work on the files.
    const std::optional<Project> project = projectOf(plan, context);
    if (!project || !plan.project || project->manifest != plan.project->manifest ||
        project->ignoresWheels != plan.project->ignoresWheels)
        throw Failure(Cause::ProjectNotPinned,
                      fact::path(plan.project.value_or(Project()).manifest) +
                          fact::reason(say(Say::ProjectHasChanged)));
    const WheelPin pin =
        pinOf(wheel,
              wheel == plan.wheelFile() && plan.search.chosen ? plan.search.chosen->sha256
                                                              : sha256OfFile(wheel),
              plan);
    QString copy = project->path(pin.path());

    ProjectChange& change = pins.emplace_front(*project, plan.environment.prefix);
    transaction.noteProjectJournal(plan.package.name, change.journal());
    if (plan.isKeptBeside) {
        change.apply({{copy, readFile(wheel)}}, plan.package.name, false, context);
        return copy;
    }
    // Until all of a setup's packages are pinned, the project's tool would have to build the
    // others.
    const bool mayLock = project->hasLock && (isLast || !plan.request.setup);
    // No lock file can hold wheels for two releases of torch, so it waits for the last of them.
    const QStringList others = pinnedForOtherTorch(plan, *project, pin);
    const QList<FileChange> edits = editsOfPin(plan, *project, pin);
    const bool locks = others.isEmpty() && mayLock;
    if (pin.address.isEmpty())
        change.apply(QList<FileChange>{{copy, readFile(wheel)}} + edits, pin, locks, context);
    else
        change.apply(edits, pin.package, locks, context);
    for (const QString& name : others) {
        if (!project->lockFile.isEmpty() && mayLock)
            result.findings << makeFinding(Cause::PinOutdatedTorch,
                                           fact::name(name) + fact::path(project->lockFile));
    }
    return pin.address.isEmpty() ? copy : pin.address;
}

} // namespace opwright
