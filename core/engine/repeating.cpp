#include "core/base/json_values.h"
#include "core/discovery/environment_probe.h"
#include "core/discovery/installed_packages.h"
#include "core/formats/distributions.h"
#include "core/packages/recipes.h"
#include "core/projects/saved_choices.h"
#include "core/rules/siblings.h"
#include "core/store/stored_file.h"
#include "engine.h"
#include "package_finder.h"
#include "projects.h"

#include <QDir>

namespace opwright {
namespace {

/// Another tool has installed the same wheel again, or has left no ops at all. Empty if it has
/// installed ops of its own.
QJsonObject choicesInJournal(const Environment& environment, const QString& name)
{
    const QString folder = Journal::ofLastInstall(environment.sitePackages, name);
    const bool hasOthersOps = environment.history.replacedBuilds.contains(name) &&
                              !environment.installed[name].ops.isEmpty();
    return hasOthersOps || folder.isEmpty()
               ? QJsonObject()
               : Journal::read(folder).value_or(Journal()).choicesFor(name);
}

/// What the files of a build say, whoever made it.
QJsonObject choicesOfInstalled(const Environment& environment, const Package& package)
{
    const auto installed = environment.installedAs(package.name);
    if (!installed)
        throw Failure(Cause::PackageNotInstalled, fact::python(environment.python));
    // A damaged or newer manifest is refused.
    if (installed->hasRecord)
        readStored(installed->folder + manifestName, manifestFormat);
    const QString origin =
        installed->folder.isEmpty()
            ? originOf(distributionsIn(environment.sitePackages).value(package.name))
            : installed->origin;
    const bool isOwnSource =
        !package.recipe.releases.option.isEmpty() && QDir::isAbsolutePath(origin);
    return {{"ops",
             arrayOf(installed->hasRecord || !installed->parts.isEmpty() ? installed->opsAndParts()
                                                                         : QStringList())},
            {package.releaseKey(), versionOf(installed->version).toString()},
            {isOwnSource ? "source" : "package", origin},
            // Without ops, it was built for whatever pip happened to see.
            {"accelerator", installed->ops.isEmpty() ? QString() : nameOf(installed->accelerator)},
            {"built_arch", installed->architectures.join(';')}};
}

/// An index may have a stranger's package under the same name, so only a lock file's word counts.
void requireLocked(const QString& name, const std::optional<Project>& project,
                   const Environment& environment)
{
    if (!project || project->locked[name].isEmpty() || project->locksWheel ||
        !project->otherSource.isEmpty())
        throw Failure(Cause::OriginUnknown,
                      fact::name(name) + fact::python(environment.python) +
                          fact::version(environment.packages[name].section('+', 0, 0)));
}

/// The packages of an interrupted install, or else of the last one. The default package stands in
/// where it is installed and was not among them.
QStringList packagesToRepeat(const Environment& environment)
{
    const QString& usual = defaultPackage().name;
    if (const auto open =
            Journal::ifReadable(Journal::folder(environment.sitePackages, Journal::Open))) {
        return mapped(open->choices, [&](const QJsonObject& saved) {
            const QString spec = saved["package"].toString();
            return saved["name"].toString(spec.isEmpty() ? usual : spec);
        });
    }
    const QStringList last = environment.history.undoable.value(0).packages;
    return last.isEmpty() || (environment.installed.contains(usual) && !last.contains(usual))
               ? QStringList{usual}
               : last;
}

/// Fills the package's entry, and the choices of tools that the request leaves open.
void repeatBuild(const Package& package, const Environment& environment, bool methodIsGiven,
                 Request& request, Wanted& wanted, const Context& context)
{
    const QString& name = package.name;
    auto open = Journal::read(Journal::folder(environment.sitePackages, Journal::Open));
    if (open && open->purpose == Journal::Fix)
        open.reset();
    QJsonObject saved = open ? open->choicesFor(name) : choicesInMetadata(environment, name);
    const bool isFromJournal = saved.isEmpty();
    if (isFromJournal)
        saved = choicesInJournal(environment, name);
    if (!pathExists(saved.value("project").toString()))
        saved.remove("project");
    const QString folder =
        request.project.isEmpty() ? saved.value("project").toString() : request.project;
    const std::optional<Project> project = projectFor(folder, name, environment, context);

    // A project's tool installs the pinned wheel without its choices. A saved spec names a release,
    // and a colleague may have pinned another since.
    const bool hasReleaseInSpec = package.recipe.releases.option.isEmpty();
    if (project && !project->choices.isEmpty() &&
        (hasReleaseInSpec ? isFromJournal && !project->choices["package"].toString().isEmpty()
                          : saved.isEmpty())) {
        request.project = folder;
        return;
    }
    if (saved.isEmpty())
        saved = choicesOfInstalled(environment, package);
    const QString wheel = open ? saved.value("wheel").toString() : QString();
    if (normalisedName(wanted.spec) == name && (wanted.source + wanted.release).isEmpty()) {
        wanted.spec = saved.value("package").toString();
        if (wanted.spec.isEmpty() && hasReleaseInSpec && wheel.isEmpty())
            requireLocked(name, project, environment);
        // The project may have moved on from the release that was built.
        const bool isOutgrown = project && wanted.spec.startsWith(name + "==") &&
                                !project->allows(name, wanted.spec.section("==", 1));
        if (wanted.spec.isEmpty() || isOutgrown)
            wanted.spec = name;
    }
    // A release that nobody named follows the project, or what has been installed in its place.
    if (!open && !saved.value("release_named").toBool() &&
        (project ||
         (environment.installedAs(name) && environment.history.replacedBuilds.contains(name))))
        saved.remove(package.releaseKey());
    if (!wheel.isEmpty()) {
        applySavedChoices({{"project", saved.value("project")}, {"pin", saved.value("pin")}},
                          package, request, wanted);
        wanted = {.wheel = wheel};
        return;
    }
    if (!methodIsGiven && saved["engine"] == "stock")
        request.tools.method = BuildMethod::Stock;
    if (saved["goal"] == "build") {
        request.goal = Goal::Build;
        request.outputFolder = saved["out"].toString();
    }
    applySavedChoices(saved, package, request, wanted);
}

} // namespace

QString Engine::installedNameFor(const QString& spec, const QString& python) const
{
    if (spec.isEmpty())
        return defaultPackage().name;
    const Context context = newContext();
    QString name = normalisedName(spec.section("==", 0, 0).trimmed());
    // An installed package's name goes before a folder that is called the same.
    if (probeEnvironment(python, context, ProbeDepth::Files).packages.contains(name))
        return name;
    return finder(context).identify({.python = python}, {spec}).package.name;
}

Request Engine::requestToRebuild(Request given, bool methodIsGiven) const
{
    const Context context = newContext();
    const Environment environment = probeEnvironment(given.python, context);
    if (!given.namesPackages()) {
        const Wanted shared = given.first();
        given.packages = mapped(packagesToRepeat(environment), [&](const QString& name) {
            Wanted wanted = shared;
            wanted.spec = name;
            return wanted;
        });
    }
    const QList<Package> packages = mapped(given.packages, [&](const Wanted& each) {
        const QString name = installedNameFor(each.spec, given.python);
        return environment.installedAs(name) ? packageNamed(name, context) : barePackage(name);
    });
    distributeChoices(given, packages);
    for (qsizetype index = 0; index < packages.size(); ++index) {
        Wanted& wanted = given.packages[index];
        addingFacts(factsOfPackage(packages[index], context.shell()), [&] {
            repeatBuild(packages[index], environment, methodIsGiven, given, wanted, context);
        });
    }
    if (given.packages.size() == 1)
        given.first().spec = shortestSpecOf(given.first().spec);
    return given;
}

Request Engine::requestToAdd(Request given, bool methodIsGiven) const
{
    const Context context = newContext();
    const Environment environment = probeEnvironment(given.python, context, ProbeDepth::Files);
    if (environment.history.openInstall != OpenInstall::None)
        return given;
    QString name;
    for (Wanted& wanted : given.packages) {
        name = installedNameFor(wanted.spec, given.python);
        wanted.carried.keptOps = environment.installed[name].opsAndParts();
    }
    if (given.packages.size() > 1 || given.first().carried.keptOps.isEmpty())
        return given;
    Request request = given;
    if (given.first().spec.isEmpty()) {
        request.first().spec = name;
        if (given.first().ops.isEmpty())
            request.first().ops << trainingName;
    }
    if (const auto failure =
            failureOf([&] { request = requestToRebuild(request, methodIsGiven); })) {
        // A recipe vouches for the name, where nothing says what the installed copy came from.
        if (!failure->finding.is(Cause::OriginUnknown) || !hasRecipe(name, context))
            throw Failure(*failure);
    }
    request.goal = given.goal;
    request.outputFolder = given.outputFolder;
    request.first().carried.keptOps = given.first().carried.keptOps;
    return request;
}

bool Engine::setsUpWholeProject(Task task, const Request& given)
{
    const bool namesNothing = !given.namesPackages() && given.first().ops.isEmpty();
    return task == Task::SetUp && (namesNothing || given.setup) && canSetUp(given.project);
}

Request Engine::requestFor(Task task, Request given, Findings& aboutProject) const
{
    noteChecking(say(Say::ImportingTorch));
    const bool repeats = task == Task::Repair || task == Task::Rebuild;
    if (setsUpWholeProject(task, given)) {
        aboutProject = chooseForSetup(given, given.project);
        return given;
    }
    if (!given.project.isEmpty())
        aboutProject = chooseForProject(given, given.project, !repeats && !given.namesPackages());
    if (!given.newEnvironment.isEmpty() || (given.namesPackages() && !repeats))
        return given;
    if (!repeats)
        return requestToAdd(given, false);
    // A fix that was interrupted leaves no install to repeat.
    const auto failure = failureOf([&] { given = requestToRebuild(given, false); });
    if (failure && !failure->finding.is(Cause::PackageNotInstalled))
        throw Failure(*failure);
    return given;
}

} // namespace opwright
