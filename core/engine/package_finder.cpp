#include "package_finder.h"

#include "core/discovery/environment_probe.h"
#include "core/discovery/interpreters.h"
#include "core/packages/recipes.h"
#include "core/packages/sources.h"
#include "core/packages/survey.h"
#include "core/projects/project_files.h"
#include "core/projects/saved_choices.h"
#include "core/rules/release_choice.h"
#include "core/rules/validation.h"
#include "core/wheels/inspect.h"
#include "core/wheels/linkage.h"
#include "core/wording/wheel_words.h"
#include "projects.h"
#include "setup_packages.h"
#include "wheel_finder.h"

namespace opwright {
namespace {

Situation situationOfWheel(const QString& wheel)
{
    const QString name = packageOfWheel(wheel);
    Package package = name.isEmpty() ? defaultPackage() : barePackage(name);
    const WheelContents contents = inspectWheel(wheel, package);
    package.origin = {Origin::Kind::Wheel, wheel, wheel};
    if (!package.recipe.record && contents.built.ops.isEmpty())
        throw badInput(Cause::WheelUnreadable,
                       fact::path(wheel) + fact::detail(say(Say::NoModuleInWheel)));
    Situation situation{package};
    adoptWheel(situation, contents);
    return situation;
}

void requireFromIndex(const Situation& situation)
{
    const Project project = situation.project.value_or(Project());
    // A file that cannot be read may be the one that says where the package comes from.
    if (!project.problems.isEmpty())
        throw Failure(project.problems.first(), Status::BadInput);
    if (!project.otherSource.isEmpty() && situation.package.version.isEmpty())
        throw Failure(Cause::ProjectSourceDiffers, fact::other(project.otherSource));
}

/// Some packages come only as wheels, so a missing source is not the whole story.
Facts factsOfSearch(const Situation& situation)
{
    WheelSearch search = situation.search;
    // A job's result names those that have failed in it.
    search.passedOver = without(search.passedOver, situation.wanted.carried.passedOver);
    const bool hasOwnPlaces = search.asked.size() > 1 || !search.passedOver.isEmpty();
    return fact::publishers(search.thirdParties) +
           fact::aboutWheels(hasOwnPlaces ? sentencesOf(search).join(' ') : QString());
}

} // namespace

QString helperPythonFor(const Request& request, const Context& context)
{
    const auto isUsable = [](const Interpreter& row) {
        return row.runs() && !isOlder(versionOf(row.version), oldestPython());
    };
    const QString python = request.python.isEmpty()
                               ? filtered(findInterpreters({}, context), isUsable).value(0).path
                               : request.python;
    if (python.isEmpty())
        throw Failure(Cause::NoSuitablePython);
    return probeEnvironment(python, context, ProbeDepth::Files).python;
}

Situation PackageFinder::identify(const Request& request, const Wanted& wanted) const
{
    if (!wanted.wheel.isEmpty())
        return situationOfWheel(wanted.wheel);
    if (wanted.spec.isEmpty())
        return {defaultPackage()};
    // Until a submodule has been fetched, it is taken for a package with kernels.
    if (wanted.carried.isAwaited)
        return {packageFrom({Origin::Kind::Folder, wanted.spec, wanted.spec},
                            {.name = wanted.carried.name,
                             .knowsRequirements = false,
                             .hasKernels = true,

                             .cudaFiles = 2},
                            m_context)};
    const PackageSpec spec = parsePackageSpec(wanted.spec);
    if (spec.kind != PackageSpec::Kind::Index)
        return {surveyed(spec, request)};
    Package package = packageNamed(spec.location, m_context);
    package.version = spec.revision;
    return {package};
}

Package PackageFinder::surveyed(const PackageSpec& spec, const Request& request) const
{
    return m_probed.recall(
        {"package", spec.location, spec.revision, spec.subdirectory, request.python}, [&] {
            m_noteChecking(say(Say::ReadingPackage));
            Package package;
            addingFacts(fact::title(say(Say::ThePackage)) + fact::otherPackage(true), [&] {
                const QString python = helperPythonFor(request, m_context);
                Origin origin = fetchOrigin(spec, python, m_context);
                const Survey survey = surveySource(origin, python, m_context);
                package = packageFrom(origin, survey, m_context);
            });
            return package;
        });
}

void PackageFinder::readProject(Situation& situation) const
{
    const Request& request = situation.request;
    situation.project =
        m_probed.recall({"project", situation.package.name, situation.environment.python,
                         request.project, QString::number(static_cast<int>(request.pinning))},
                        [&] { return projectOf(situation, m_context); });
}

void PackageFinder::settle(Situation& situation, Request& request, Wanted& wanted) const
{
    Package& package = situation.package;
    readProject(situation);
    if (auto& wheel = situation.wheel)
        wheel->unmet = unmetIn(situation.environment, wheel->needs);
    if (situation.project && !situation.project->choices.isEmpty() && !wanted.carried.earlier &&
        situation.builds()) {
        const bool namesNothing = package.origin.isIndex() &&
                                  (package.version + wanted.release + wanted.source).isEmpty();
        if (const QString shared = sharedSourceOf(*situation.project);
            !shared.isEmpty() && namesNothing) {
            wanted.spec = shared;
            package = identify(request, wanted).package;
            readProject(situation);
        }
        if (const auto failure = failureOf([&] {
                applySharedChoices(situation.project.value(), package, request, wanted);
                validate(request.tools, wanted, package);
            }))
            throw badInput(Cause::ProjectFileUnreadableChoices,
                           fact::path(situation.project->path(savedChoicesName)) +
                               fact::value(failure->finding.facts.text(Fact::Op) +
                                           failure->finding.facts.text(Fact::Value)));
    }
    // The commit that the project takes is built, as its own tool would build it.
    static const QRegularExpression ofGit(R"(\Agit\+|#[0-9a-f]{40}\z)");
    if (const auto& project = situation.project;
        project && project->otherSource.contains(ofGit) && package.origin.isIndex() &&
        package.version.isEmpty() && !package.recipe.knowsSetup) {
        wanted.spec = situation.project->otherSource;
        package = identify(request, wanted).package;
    }
    const Project project = situation.project.value_or(Project());
    const auto noting = qScopeGuard([&] {
        for (const QString& line : project.buildRequirements)
            package.requirements << PackageRequirement{line, true, false};
    });
    const QString folder = package.origin.kind == Origin::Kind::Folder ? package.origin.checkout()
                           : QFileInfo(wanted.source).isDir()          ? wanted.source
                                                                       : QString();
    if (situation.builds() && situation.installs())
        wanted.carried.sourceStamp = sourceStampOf(
            folder, wanted.isEditable, project.buildVariables.value(package.name), m_context);
    situation.wanted = wanted;
    if (!wanted.source.isEmpty() && package.origin.isIndex())
        package = packageFrom(originAt(wanted.source), {package.name}, m_context);

    if (package.recipe.knowsSetup && situation.builds() && !package.origin.isIndex())
        package.version = m_probed.recall({"source", package.origin.path}, [&] {
            return readSource(package, situation.helperPython(), {}, m_context);
        });
    const bool needsSource = package.origin.isIndex() && !package.recipe.knowsSetup;
    if (needsSource)
        requireFromIndex(situation);
    chooseRelease(situation);
    // The project's choices may have added to the request.
    situation.request = request;
    if (package.origin.isIndex() && !spareBuild(situation, m_context, m_probed, m_noteChecking) &&
        needsSource)
        addingFacts(factsOfSearch(situation), [&] { download(situation); });
}

void PackageFinder::download(Situation& situation) const
{
    Package& package = situation.package;
    requireOnIndex(package.name);
    package = m_probed.recall({"download", package.name, package.version,
                               situation.environment.python, situation.request.project},
                              [&] {
                                  m_noteChecking(say(Say::ReadingPackage));
                                  Origin origin = downloadSource(situation, m_context);
                                  Survey survey =
                                      surveySource(origin, situation.helperPython(), m_context);
                                  survey.name = package.name;
                                  origin.spec = package.name + "==" + survey.version;
                                  return packageFrom(origin, survey, m_context);
                              });
}

} // namespace opwright
