#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/compile/compile.h"
#include "core/discovery/discovery.h"
#include "core/install/project_change.h"
#include "core/install/transaction.h"
#include "core/packages/packages.h"
#include "core/rules/judges.h"
#include "core/rules/rules.h"
#include "core/runtime/distributions.h"
#include "core/runtime/storage.h"
#include "engine.h"
#include "projects.h"

#include <QDir>
#include <QScopeGuard>

namespace opwright {
namespace {

QJsonObject choicesInMetadata(const Environment& environment)
{
    for (const QString& metadata :
         distributionsIn(environment.sitePackages).values(environment.package)) {
        if (QJsonObject saved = readStored(metadata + '/' + savedChoicesName, savedChoicesFormat);
            !saved.isEmpty())
            return saved;
    }
    return {};
}

/// An index may have a stranger's package under the same name, so only a lock file's word counts.
QString nameIfLocked(const Project& project, const Environment& environment)
{
    const QString& name = environment.package;
    if (project.locked[name].isEmpty() || project.locksWheel || !project.otherSource.isEmpty())
        throw Failure(Cause::OriginUnknown,
                      fact::name(name) + fact::python(environment.python) +
                          fact::version(environment.packages[name].section('+', 0, 0)));
    return name;
}

/// Empty if Opwright has kept none for what is installed, or for what it has replaced.
QJsonObject choicesOfOwnBuild(const Environment& environment)
{
    if (QJsonObject saved = choicesInMetadata(environment); !saved.isEmpty())
        return saved;
    // Another tool has installed the same wheel again, or has left no ops at all.
    const bool hasOthersOps = !environment.replacedBuild.isEmpty() && environment.installed &&
                              !environment.installed->ops.isEmpty();
    return hasOthersOps ? QJsonObject()
                        : Journal::ofLastInstall(environment.sitePackages, environment.package)
                              .value_or(Journal())
                              .choices;
}

/// That of an interrupted install; else the default one, unless only another was installed.
QString packageToRepeat(const QString& python, const Context& context)
{
    const Environment environment = probeEnvironment(python, context, ProbeDepth::Files);
    const auto journalOf = [&](Journal::Kind kind) {
        return Journal::ifReadable(Journal::folder(environment.sitePackages, kind))
            .value_or(Journal());
    };
    if (const QString open = journalOf(Journal::Open).choices.value("package").toString();
        !open.isEmpty())
        return open;
    return environment.installed || environment.history.openInstall != OpenInstall::None
               ? QString()
               : journalOf(Journal::Last).installedName();
}

QJsonObject choicesOfInstalled(const Environment& environment)
{
    if (!environment.installed)
        throw Failure(Cause::PackageNotInstalled, fact::python(environment.python));
    const InstalledPackage& installed = *environment.installed;
    if (!installed.name.isEmpty())
        return {{"package", installed.origin},
                {"accelerator", installed.accelerator},
                {"built_arch", installed.architectures.join(';')}};
    // A damaged or newer manifest is refused.
    readStored(installed.folder + manifestName, manifestFormat);
    return {{"ops", arrayOf(installed.ops)},
            {environment.package, versionOf(installed.version).toString()},
            {installed.origin.contains(':') && !QDir::isAbsolutePath(installed.origin) ? "package"
                                                                                       : "source",
             installed.origin},
            // Without ops, it was built for whatever pip happened to see.
            {"accelerator", installed.ops.isEmpty() ? QString() : installed.accelerator},
            {"built_arch", installed.architectures.join(';')}};
}

} // namespace

Choices Engine::choicesToRebuild(Choices given, bool methodIsGiven) const
{
    const Package wanted = installedPackageFor(
        given.package.isEmpty() ? packageToRepeat(given.python, newContext()) : given.package,
        given.python);
    // Its name alone leaves the source to the earlier build.
    if (normalisedName(given.package) == wanted.name)
        given.package.clear();
    try {
        return about(wanted).choicesToRepeat(given, methodIsGiven);
    } catch (Failure& failure) {
        failure.finding.facts += factsOfPackage(wanted, Host::current().shell());
        throw;
    }
}

Choices Engine::choicesToAdd(Choices given, bool methodIsGiven) const
{
    const Environment environment = probeEnvironment(given.python, newContext(), ProbeDepth::Files);
    const QStringList installed = environment.installed.value_or(InstalledPackage()).ops;
    if (installed.isEmpty() || environment.history.openInstall != OpenInstall::None)
        return given;
    if (given.ops.isEmpty())
        given.ops << trainingName;
    Choices choices = choicesToRepeat(given, methodIsGiven);
    choices.goal = given.goal;
    choices.outputFolder = given.outputFolder;
    choices.keptOps = installed;
    return choices;
}

Choices Engine::choicesFor(Task task, Choices given, Findings& aboutProject) const
{
    noteChecking(say(Say::ImportingTorch));
    const bool repeats = task == Task::Repair || task == Task::Rebuild;
    const bool isOther = !given.package.isEmpty() || !given.wheel.isEmpty();
    if (!given.project.isEmpty())
        aboutProject = chooseForProject(given, given.project, !repeats && !isOther);
    if (!given.newEnvironment.isEmpty() || (isOther && !repeats))
        return given;
    if (!repeats)
        return choicesToAdd(given, false);
    // A fix that was interrupted leaves no install to repeat.
    const auto failure = failureOf([&] { given = choicesToRebuild(given, false); });
    if (failure && !failure->finding.is(Cause::PackageNotInstalled))
        throw Failure(*failure);
    return given;
}

Choices Engine::choicesToRepeat(Choices given, bool methodIsGiven) const
{
    const Context context = newContext();
    const Environment environment = probeEnvironment(given.python, context);
    auto open = Journal::read(Journal::folder(environment.sitePackages, Journal::Open));
    if (open && open->purpose == Journal::Fix)
        open.reset();
    QJsonObject saved = open ? open->choices : choicesOfOwnBuild(environment);
    if (!QFileInfo::exists(saved.value("project").toString()))
        saved.remove("project");
    const Project project = projectFor(
        {.project = given.project.isEmpty() ? saved.value("project").toString() : given.project},
        environment, context);
    const bool isExtension = package().isExtension;
    // A project's tool installs the pinned wheel without its choices, and a colleague may have
    // pinned another since.
    const bool isProjects =
        saved.isEmpty() || (isExtension && !open && choicesInMetadata(environment).isEmpty());
    if (isProjects && !project.choices.isEmpty() &&
        (!isExtension || !project.choices["package"].toString().isEmpty())) {
        if (isExtension && given.package.isEmpty())
            given.package = package().name;
        if (given.project.isEmpty())
            given.project = saved.value("project").toString();
        return given;
    }
    if (saved.isEmpty())
        saved = choicesOfInstalled(environment);
    if (given.package.isEmpty() && given.source.isEmpty() && given.release.isEmpty())
        given.package = saved.value("package").toString();
    if (given.package.isEmpty() && isExtension &&
        !(open && !saved.value("wheel").toString().isEmpty()))
        given.package = nameIfLocked(project, environment);
    // A release that nobody named follows the project, or what has been installed
    // in its place.
    if (!open && !saved.value("release_named").toBool() &&
        (!project.folder.isEmpty() ||
         (environment.installed && !environment.replacedBuild.isEmpty())))
        saved.remove(package().name);
    if (const QString wheel = saved["wheel"].toString(); open && !wheel.isEmpty()) {
        const Choices earlier = withSavedChoices(given, saved, package());
        return {.python = given.python,
                .wheel = wheel,
                .skipFailed = given.skipFailed,
                .project = earlier.project,
                .pinning = earlier.pinning};
    }
    Choices choices = given;
    if (!methodIsGiven && saved["engine"] == "stock")
        choices.method = BuildMethod::Stock;
    if (saved["goal"] == "build") {
        choices.goal = Goal::Build;
        choices.outputFolder = saved["out"].toString();
    }
    return withSavedChoices(choices, saved, package());
}

void Engine::recover(const Environment& environment, bool andRepeat) const
{
    // If it has been dealt with since, a rollback would undo the install before it.
    if (openInstallIn(environment.sitePackages) == OpenInstall::None)
        return;
    const auto open = Journal::read(Journal::folder(environment.sitePackages, Journal::Open));
    // A fix is offered again by whatever led to it.
    andRepeat = andRepeat && open.value_or(Journal()).purpose == Journal::Install;
    const Choices choices =
        andRepeat ? choicesToRebuild({.python = environment.python}, false) : Choices();
    rollBack(environment, package());
    forget();
    if (!andRepeat)
        return;
    const Assessment assessment = assess(choices);
    const Findings findings = assessment.isReady() ? run(makePlan(assessment)).allFindings()
                                                   : assessment.findingsOfSelection();
    m_cancel->throwIfCancelled();
    throwFirstError(findings);
}

Rollback Engine::rollbackFor(const QString& python, const QString& project) const
{
    const Context context = newContext();
    const Environment environment = probeEnvironment(python, context, ProbeDepth::Files);
    if (environment.history.openInstall == OpenInstall::Running)
        throw Failure(Cause::EnvironmentBusy, fact::path(environment.prefix));
    throwFirstError(filesInUseProblem(environment));
    Rollback rollback{.environment = environment, .leavesEnvironment = true};
    const auto failure = failureOf([&] { rollback = planRollback(environment, package()); });
    if (!failure) {
        throwFirstError(rollback.findings());
        return rollback;
    }
    // The project has a journal of its own, which outlives the environment's.
    if (const auto found = findProject(environment, project, context);
        found && failure->finding.is(Cause::NothingToRollBack)) {
        if (const QString journal = lastProjectJournal(found->folder, environment.prefix);
            !journal.isEmpty())
            rollback.ofProject = planProjectRollback(journal);
    }
    if (!rollback.ofProject)
        throw Failure(*failure);
    throwFirstError(rollback.findings());
    return rollback;
}

void Engine::apply(const Rollback& rollback) const
{
    const auto changed = qScopeGuard([this] { forget(); });
    if (const auto& shown = rollback.ofProject;
        shown && planProjectRollback(shown->journal) != shown)
        throw Failure(Cause::ChangedSinceReview, fact::path(parentOf(parentOf(shown->journal))));
    if (rollback.leavesEnvironment && rollback.ofProject)
        rollBackProject(rollback.ofProject->journal);
    else
        rollBack(rollback.environment, package());
}

} // namespace opwright
