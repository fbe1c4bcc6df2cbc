#include "projects.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/discovery/discovery.h"
#include "core/discovery/locators.h"
#include "core/install/project_change.h"
#include "core/packages/packages.h"
#include "core/rules/rules.h"
#include "engine.h"

#include <QDir>
#include <QSysInfo>

namespace opwright {

void requireProject(const QString& project)
{
    if (!QFileInfo(absolutePath(project)).isDir())
        throw badInput(Cause::ProjectNotFound, fact::path(project));
}

Findings Engine::chooseForProject(Choices& choices, const QString& project, bool withConfig) const
{
    requireProject(project);
    const Context context = newContext();
    const QString folder = choices.project = absolutePath(project);
    Findings findings;
    if (!choices.python.isEmpty())
        choices.python = interpreterMeant(choices.python, folder, context);
    else if (choices.newEnvironment.isEmpty())
        choices.python = interpreterOfProject(folder, findings, context);

    const bool hasOps =
        !choices.ops.isEmpty() ||
        !choicesAmong(readJson(folder + '/' + savedChoicesName), package()).isEmpty();
    const QStringList configs =
        withConfig && !hasOps ? configsInProject(folder, package()) : QStringList();
    if (configs.size() == 1) {
        chooseConfig(choices, configs.first());
        findings << makeFinding(Cause::ProjectConfig, fact::path(choices.config));
    } else if (configs.size() > 1) {
        findings << makeFinding(Cause::ProjectConfigSeveral, fact::found(configs));
    }
    return forThisHost(findings);
}

Findings Engine::chooseDefaultTarget(Choices& choices, bool withConfig) const
{
    const Context context = newContext();
    const QString project = currentProject();
    choices.python = activatedInterpreter(context, project.isEmpty());
    if (project.isEmpty() && choices.python.isEmpty())
        throw badInput(Cause::BadOptionNoTarget);
    if (project.isEmpty())
        return {};
    Findings findings;
    const auto failure =
        failureOf([&] { findings = chooseForProject(choices, project, withConfig); });
    if (!failure)
        return findings;
    choices.python = activatedInterpreter(context, true);
    // A project that has a lock file lacks its environment only until its tool has made it.
    if (failure->finding.cause != Cause::ProjectEnvironmentUnclearNone ||
        choices.python.isEmpty() || !environmentsOfLock(project, context).isEmpty())
        throw Failure(*failure);
    return chooseForProject(choices, project, withConfig);
}

QString Engine::currentProject()
{
    return projectAround(QDir::currentPath(), Host::current());
}

std::optional<Project> projectOf(const Situation& situation, const Context& context)
{
    const Choices& choices = situation.choices;
    std::optional<Project> project = findProject(situation.environment, choices.project, context);
    if (!project && choices.pinning == Pinning::Always) {
        const QString around = Engine::currentProject();
        project = findProject(situation.environment,
                              around.isEmpty() ? QDir::currentPath() : around, context);
    }
    if (!project)
        return std::nullopt;
    project = readProject(*project, situation.environment, situation.machine, context);
    if (!project->problems.isEmpty() && choices.pinning != Pinning::Never)
        throw Failure(project->problems.first(), Status::BadInput);
    return project;
}

Machine thisSystem()
{
    return {.system = {.processor = QSysInfo::currentCpuArchitecture()},
            .isWindows = platform::isWindows()};
}

Project projectFor(const Choices& choices, const Environment& environment, const Context& context)
{
    const auto found =
        findProject(environment,
                    choices.project.isEmpty() ? QString() : absolutePath(choices.project), context);
    return found ? readProject(*found, environment, thisSystem(), context) : Project();
}

QString pinWheel(const Plan& plan, JobResult& result, std::optional<ProjectChange>& change,
                 Transaction& transaction, JobContext& context)
{
    const QString& wheel = result.wheel;
    context.startStage(say(Say::Pinning));
    // Read again: the user has had minutes to work on the files.
    const std::optional<Project> project = projectOf(plan, context);
    if (!project || !plan.project || project->manifest != plan.project->manifest ||
        project->ignoresWheels != plan.project->ignoresWheels)
        throw Failure(Cause::ProjectNotPinned,
                      fact::path(plan.project.value_or(Project()).manifest) +
                          fact::reason(say(Say::ProjectHasChanged)));
    const WheelPin pin = pinOf(wheel, sha256OfFile(wheel), plan);
    QString copy = project->path(pin.path());

    change.emplace(*project, plan.environment.prefix);
    transaction.noteProjectJournal(change->journal());
    // No lock file can hold wheels for two releases of torch, so it waits for the last of them.
    const QStringList others = pinnedForOtherTorch(plan, *project, pin);
    change->apply(QList<FileChange>{{copy, readFile(wheel)}} + editsOfPin(plan, *project, pin), pin,
                  others.isEmpty(), context);
    for (const QString& name : project->lockFile.isEmpty() ? QStringList() : others)
        result.findings << makeFinding(Cause::PinOutdatedTorch,
                                       fact::name(name) + fact::path(project->lockFile));
    return copy;
}

} // namespace opwright
