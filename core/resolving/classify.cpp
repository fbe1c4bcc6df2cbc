#include "classify.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/parallel.h"
#include "core/packages/recipes.h"
#include "core/packages/sources.h"
#include "core/packages/survey.h"
#include "core/projects/declarations.h"
#include "core/projects/environment_file.h"
#include "core/projects/pin.h"
#include "core/projects/pin_removal.h"
#include "core/projects/project_files.h"
#include "core/projects/saved_choices.h"
#include "core/python/installer_settings.h"
#include "core/python/python_task.h"
#include "core/store/probe_cache.h"
#include "core/store/scratch.h"
#include "installed_closure.h"
#include "offered.h"

namespace opwright {
namespace {

// Most of a survey's time is spent waiting for an index.
constexpr int mostSurveysAtOnce = 6;

Making makingOf(const Survey& survey)
{
    if (survey.usesTorch)
        return Making::Compiled;
    return survey.imports.contains("torch") ? Making::BesideTorch
           : survey.hasNativeCode           ? Making::Native
                                            : Making::Plain;
}

/// A release that cannot be fetched counts as plain, and the installer then says why.
Making makingOfRelease(const Dependency& dependency, Situation situation, const Context& context)
{
    if (hasRecipe(dependency.name, context))
        return Making::Compiled;
    Project project = situation.project.value_or(Project());
    project.tiedIndexes = {{dependency.name, indexesOf(dependency, project)}};
    project.hashes = {{dependency.version, dependency.file.hashes}};
    const QStringList key{"making", pythonTasksFingerprint(), dependency.name, dependency.version,
                          dependency.file.hashes.value(0)};
    if (const QJsonObject known = rememberedProbe(context, key);
        !known.isEmpty() && !dependency.file.hashes.isEmpty())
        return static_cast<Making>(known["making"].toInt());
    situation.project = project;
    situation.package = barePackage(dependency.name);
    situation.package.version = dependency.version;
    Making making = Making::Plain;
    failureOf([&] {
        Origin origin = downloadSource(situation, context);
        making = makingOf(surveySource(origin, situation.helperPython(), context));
        rememberProbe(context, key, {{"making", static_cast<int>(making)}});
    });
    return making;
}

Dependency withSourceRead(Dependency dependency, const Situation& situation, const Context& context)
{
    if (dependency.kind == Origin::Kind::Index) {
        dependency.making = makingOfRelease(dependency, situation, context);
        return dependency;
    }
    if (dependency.kind == Origin::Kind::Archive && !dependency.source.endsWith(".tar.gz"))
        return dependency;
    if (dependency.kind == Origin::Kind::Archive && dependency.source.contains("://"))
        return dependency;
    const QString python = situation.helperPython();
    Origin origin = fetchOrigin(parsePackageSpec(dependency.source), python, context);
    const Survey survey = surveySource(origin, python, context);
    dependency.making = makingOf(survey);
    dependency.hidesRequirements = !survey.knowsRequirements;
    if (dependency.name.isEmpty() || dependency.isCompiled())
        dependency.name = survey.name;
    if (dependency.version.isEmpty())
        dependency.version = survey.version;
    return dependency;
}

/// The lock file has a wheel of Opwright's, and the project's choices say what that was built from.
void lookBehindPin(Dependency& dependency, Project project)
{
    project.choices = choicesAmong(project.allChoices, dependency.name);
    const QString source = sharedSourceOf(project);
    dependency = {dependency.name, dependency.version.section('+', 0, 0)};
    dependency.making = Making::Compiled;
    if (!source.isEmpty())
        takeFrom(source, dependency);
}

/// The build of each of conda's packages, as "name-version-build", by its name.
/// To conda, "typing-extensions" and "typing_extensions" are two packages, so each also has its
/// whole build as a key.
QMap<QString, QString> condaBuildsIn(const QString& prefix)
{
    QMap<QString, QString> builds;
    for (const QString& file : entriesOf(prefix + "/conda-meta", "*.json")) {
        const QString build = fileNameOf(file).chopped(5);
        builds[normalisedName(build.section('-', 0, -3))] = builds[build] = build;
    }
    builds["torch"] = builds.value("pytorch");
    return builds;
}

bool isCondasMet(Dependency& dependency, const QMap<QString, QString>& builds, ProjectKind kind)
{
    const QString build = builds.value(normalisedName(dependency.name));
    dependency.installed = build.section('-', -2, -2);
    if (kind == ProjectKind::Pixi)
        return builds.contains(dependency.source);
    const QString limits = requirementOfSpec(dependency.source).specifier;
    return !build.isEmpty() && (limits.isEmpty() || satisfies(dependency.installed, limits));
}

/// The version of a wheel that `isPublished` has its publisher's tag.
bool isMetBy(const Dependency& dependency, const InstalledSource& source, bool isPublished)
{
    const bool isOwn = isOwnVersion(dependency.installed);
    const QString installed = (isOwn || isPublished) && !isOwnVersion(dependency.version)
                                  ? dependency.installed.section('+', 0, 0)
                                  : dependency.installed;
    const bool isSameVersion = PackageVersion(installed) == PackageVersion(dependency.version);
    if (dependency.installed.isEmpty())
        return false;
    if (dependency.kind == Origin::Kind::Index || dependency.kind == Origin::Kind::Wheel)
        return isSameVersion;
    // A project's tool installs a pinned wheel without a word on its source.
    if (isOwn && (source.source.isEmpty() || source.source.endsWith(".whl")))
        return !dependency.isEditable && (isSameVersion || dependency.version.isEmpty());
    return isSameSource(source.source, dependency.source) &&
           (source.isEditable || !dependency.isEditable);
}

/// Whether a dependency compiles against torch, as far as that shows without its source.
enum class FirstSight { Plain, Compiled, Unknown };

FirstSight firstSightOf(const Dependency& dependency, const Environment& environment,
                        const Context& context)
{
    const bool isRecorded = environment.installed.contains(dependency.name);
    if (dependency.file.hasBinaries)
        return FirstSight::Plain;
    if (!dependency.isMet()) {
        if (!dependency.file.isWheel)
            return FirstSight::Unknown;
        return hasRecipe(dependency.name, context) ? FirstSight::Compiled : FirstSight::Plain;
    }
    if (isOwnVersion(dependency.installed) || hasRecipe(dependency.name, context) ||
        (isRecorded && dependency.kind != Origin::Kind::Index))
        return FirstSight::Compiled;
    return isRecorded && !dependency.file.isWheel && !dependency.file.hashes.isEmpty()
               ? FirstSight::Unknown
               : FirstSight::Plain;
}

bool isEmptySubmodule(const Dependency& dependency)
{
    return dependency.kind == Origin::Kind::Folder &&
           without(entriesOf(dependency.source), QStringList{dependency.source + "/.git"})
               .isEmpty();
}

/// Only the build has shown the name of some folders' packages.
QString installedNameOf(const Dependency& folder, const QMap<QString, InstalledSource>& sources)
{
    for (const auto& [name, own] : sources.asKeyValueRange()) {
        if (isSameSource(own.source, folder.source))
            return name;
    }
    return folder.name;
}

Dependency readOrNameItsLine(const Dependency& dependency, const Declaration& declaration,
                             const Situation& situation, const Context& context)
{
    Dependency found;
    const auto failure = failureOf([&] { found = withSourceRead(dependency, situation, context); });
    if (!failure)
        return found;
    const Place place = placeOf(dependency.name, dependency.source, declaration);
    throw Failure(withFacts({failure->finding}, fact::title(say(Say::ThePackage)) +
                                                    fact::otherPackage(true) +
                                                    fact::declaredAt(place.shown()))
                      .first(),
                  failure->status);
}

Standing standingOf(const Dependency& dependency, bool isMet)
{
    if (isMet)
        return Standing::Met;
    return dependency.installed.isEmpty() ? Standing::Missing : Standing::Differs;
}

} // namespace

void classify(QList<Dependency>& dependencies, const Declaration& declaration,
              const Situation& situation, const Context& context)
{
    const Environment& environment = situation.environment;
    const Project project = situation.project.value_or(Project());
    const QMap<QString, InstalledSource> sources = installedSourcesOf(environment);
    const QMap<QString, QString> builds = condaBuildsIn(environment.prefix);
    const auto isPublished = [&](const Dependency& each) {
        return each.installed.contains('+') && !each.version.contains('+') &&
               (each.isCompiled() || !choicesInMetadata(environment, each.name).isEmpty());
    };
    const auto note = [&](Dependency& each) {
        each.installed = environment.packages.value(each.name);
        const bool isMet = each.making == Making::ByConda
                               ? isCondasMet(each, builds, declaration.kind)
                               : isMetBy(each, sources.value(each.name), isPublished(each));
        each.standing = standingOf(each, isMet);
    };
    QList<qsizetype> toRead;
    for (qsizetype index = 0; index < dependencies.size(); ++index) {
        Dependency& each = dependencies[index];
        const bool isPinned =
            isPinnedAddress(each.source, project) || isPinnedAddress(each.file.address, project) ||
            (isOwnVersion(each.version) && (each.kind == Origin::Kind::Index ||
                                            parentOf(each.source) == project.path(projectWheels)));
        if (isPinned)
            lookBehindPin(each, project);
        if (each.kind == Origin::Kind::Folder) {
            each.name = installedNameOf(each, sources);
            each.isEditable |= situation.request.forEach.isEditable;
        }
        note(each);
        if (each.making == Making::ByConda || isPinned)
            continue;
        if (isEmptySubmodule(each)) {
            each.name = each.name.isEmpty() ? normalisedName(fileNameOf(each.source)) : each.name;
            each.making = Making::Compiled;
            each.hidesRequirements = true;
            continue;
        }
        const FirstSight sight = firstSightOf(each, environment, context);
        if (sight == FirstSight::Compiled)
            each.making = Making::Compiled;
        if (sight == FirstSight::Unknown)
            toRead << index;
    }
    const QList<Dependency> read = mapInParallel(toRead, mostSurveysAtOnce, [&](qsizetype index) {
        return readOrNameItsLine(dependencies.at(index), declaration, situation, context);
    });
    for (qsizetype index = 0; index < toRead.size(); ++index) {
        dependencies[toRead[index]] = read[index];
        note(dependencies[toRead[index]]);
    }
    for (Dependency& each : dependencies) {
        if (each.isCompiled())
            each.place = placeOf(each.name, each.source, declaration);
    }
}

QStringList extensionsAmong(const QList<Requirement>& requirements, const Situation& situation,
                            const Context& context)
{
    const Project project = situation.project.value_or(Project());
    const QList<Requirement> asked = filtered(requirements, [&](const Requirement& each) {
        return each.address.isEmpty() && !project.tiedIndexes.contains(each.name);
    });
    if (asked.isEmpty())
        return {};
    const ScratchFolder scratch(context);
    const Command python{
        situation.helperPython(),
        {},
        InstallerSettings(situation.environment, context, project.indexes).variables(),
        scratch.path()};
    const TaskResult result =
        runTask(python, "source_only", {{"lines", arrayOf(asked, &Requirement::head)}}, context);
    const QStringList releases = stringsOf(result.answer["releases"]);
    QStringList specs;
    for (qsizetype index = 0; index < releases.size(); ++index) {
        const Dependency each{asked[index].name, releases[index]};
        if (!each.version.isEmpty() &&
            makingOfRelease(each, situation, context) == Making::Compiled)
            specs << each.name + "==" + each.version;
    }
    return specs;
}

} // namespace opwright
