#include "survey.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/formats/document.h"
#include "core/python/python_task.h"
#include "core/store/cache.h"
#include "core/store/probe_cache.h"
#include "sources.h"

namespace opwright {
namespace {

constexpr int cloneSeconds = 3600;

/// As an archive of one commit, so that all else reads it as it does a source distribution.
void takeFromGit(const PackageSpec& spec, const QString& python, Origin& origin,
                 const Context& context)
{
    const QStringList key{"git", spec.location, spec.revision};
    const QJsonObject last = rememberedProbe(context, key);
    const auto entryFor = [&](const QString& commit) {
        return CacheEntry(context, "sources",
                          "git-1-" + hashOf({spec.location, commit}).left(16) + ".tar.gz");
    };
    const QString known = last["commit"].toString();
    const bool isCached = !known.isEmpty() && !entryFor(known).intactContent().isEmpty();

    const ScratchFolder scratch(context);
    const QJsonObject request{{"address", spec.location},
                              {"revision", spec.revision},
                              {"cached", isCached ? known : QString()},
                              {"git", context.findProgram("git")}};
    const TaskResult result =
        runTask({python, {}, context.cleanVariables(), scratch.path(), cloneSeconds}, "clone",
                request, context);
    // An SSH login is no secret, and the address does not work without it.
    const QString address =
        spec.location.startsWith("http") ? withoutLogin(spec.location) : spec.location;
    if (!result.succeeded())
        throw Failure(result.finding(Cause::GitFailed, fact::path(address)));
    const QString commit = result.answer["commit"].toString();
    if (pathExists(scratch.path("source.tar.gz")))
        entryFor(commit).store(readFile(scratch.path("source.tar.gz")));
    // Without all its submodules, it is fetched again next time.
    rememberProbe(context, key,
                  {{"commit", result.answer["is_whole"].toBool() ? commit : QString()}});
    origin.path = entryFor(commit).path();
    origin.spec = (address.contains("://") ? "git+" : "") + address + '@' + commit +
                  (spec.subdirectory.isEmpty() ? "" : "#subdirectory=" + spec.subdirectory);
}

/// What pyproject.toml states goes before what setup.py seems to.
void readPyproject(const QString& text, bool hasSetup, const Origin& origin, Survey& survey)
{
    const Document document = parseToml(text.toUtf8());
    if (!document.problem.isEmpty())
        throw badInput(Cause::SourceUnreadable, fact::path(origin.spec + "/pyproject.toml") +
                                                    fact::detail(document.problem));
    const auto at = [&](const char* table, const char* key) {
        return valueAt(document.root, {table, key});
    };
    const auto lines = [](const QVariant& list) {
        return mapped(itemsOf(list), &QVariant::toString);
    };
    // Other limits are meant for an environment that pip makes for the build, and not for the
    // user's.
    for (const Requirement tool : lines(at("build-system", "requires"))) {
        const QString oldest = tool.name + tool.extras + captured(tool.specifier, "(>=?[^,]+)");
        survey.buildRequirements << (!tool.address.isEmpty() ? tool.line
                                     : tool.marker.isEmpty() ? oldest
                                                             : oldest + "; " + tool.marker);
    }
    if (!at("project", "name").isNull()) {
        survey.name = at("project", "name").toString();
        survey.buildRequirements << "setuptools>=61";
        if (!lines(at("project", "dynamic")).contains("dependencies")) {
            survey.requirements = lines(at("project", "dependencies"));
            survey.knowsRequirements = true;
        } else if (survey.requirements.isEmpty()) {
            survey.knowsRequirements = false;
        }
    }
    if (survey.version.isEmpty())
        survey.version = at("project", "version").toString();
    const QString backend = at("build-system", "build-backend").toString();
    survey.backendPath = lines(at("build-system", "backend-path"));
    const bool isSetuptools = backend.isEmpty() || backend.startsWith("setuptools.");
    if (!hasSetup || !isSetuptools)
        survey.backend = backend.isEmpty() ? "setuptools.build_meta" : backend;
    // A back end of the package's own mostly hands the work on to setup.py.
    survey.mayRecord &= isSetuptools || (hasSetup && !survey.backendPath.isEmpty());
    // Authors try their package only with the newest setuptools, and leave the lower limit as it
    // was.
    if (isSetuptools && (at("project", "license").typeId() == QMetaType::QString ||
                         !at("project", "license-files").isNull()))
        survey.buildRequirements << "setuptools>=77; python_version >= '3.9'";
}

Survey surveyFrom(const QJsonObject& answer, const Origin& origin)
{
    Survey survey;
    survey.name = answer["name"].toString();
    survey.version = answer["version"].toString();
    survey.knowsRequirements = answer["requirements"].isArray();
    survey.imports = stringsOf(answer["imports"]);
    survey.requirements = stringsOf(answer["requirements"]);
    survey.buildRequirements = stringsOf(answer["build_requirements"]);
    survey.usesTorch = answer["uses_torch"].toBool();
    survey.compiles = answer["compiles"].toBool();
    survey.mayRecord = answer["may_record"].toBool();
    survey.missingSources = stringsOf(answer["missing_sources"]);
    survey.needsMissingSources = answer["needs_missing"].toBool();
    survey.repository = answer["repository"].toString();
    survey.hasNativeCode = answer["has_native_code"].toBool();
    survey.extensionsBelow = stringsOf(answer["extensions_below"]);
    survey.hasKernels = answer["has_kernels"].toBool();
    survey.needsGpu = answer["needs_gpu"].toBool();
    survey.sourceBytes = answer["source_bytes"].toInteger();
    survey.cxxFiles = answer["cxx_files"].toInt();
    survey.cudaFiles = answer["cuda_files"].toInt();
    survey.switches = stringsOf(answer["switches"]);
    survey.emptySubmodules = stringsOf(answer["empty_submodules"]);
    survey.recipe = answer["recipe"].toString();
    survey.proof = answer["proof"].toString();
    readPyproject(answer["pyproject"].toString(), answer["has_setup"].toBool(), origin, survey);
    // The name becomes part of paths and patterns.
    survey.name = normalisedName(captured(survey.name, R"(\A([A-Za-z\d][\w.-]*)\z)"));
    survey.version = captured(survey.version, R"(\A(\d[\w.!]*)(?:\+.*)?\z)");
    return survey;
}

} // namespace

Origin fetchOrigin(const PackageSpec& spec, const QString& python, const Context& context)
{
    if (spec.kind != PackageSpec::Kind::Git)
        return originAt(spec.location);
    Origin origin{.kind = Origin::Kind::Git, .subdirectory = spec.subdirectory};
    takeFromGit(spec, python, origin, context);
    return origin;
}

Survey surveySource(Origin& origin, const QString& python, const Context& context)
{
    const ScratchFolder scratch(context);
    const bool isFolder = origin.kind == Origin::Kind::Folder;
    if (!isFolder)
        readSource({.origin = origin}, python, scratch.path("src"), context);
    const QJsonObject request{{"root", isFolder ? origin.path : scratch.path("src")},
                              {"subdirectory", origin.subdirectory},
                              {"may_widen", isFolder}};
    const TaskResult result =
        runTask({python, {}, context.cleanVariables(), scratch.path()}, "survey", request, context);
    if (!result.succeeded())
        throw Failure(result.finding(Cause::SourceUnreadable, fact::path(origin.spec)),
                      Status::BadInput);
    Survey survey = surveyFrom(result.answer, origin);
    if (survey.name.isEmpty())
        survey.name = normalisedName(captured(QString(origin.spec)
                                                  .remove(QRegularExpression("@[0-9a-f]{40,}"))
                                                  .replace("#subdirectory=", "/"),
                                              R"((\w[\w-]*?)(?:-\d[^/]*|\.git|\.tar\.gz)?/*$)"));
    if (survey.name.isEmpty())
        survey.name = "extension";

    origin.subdirectory = result.answer["subdirectory"].toString();
    if (isFolder)
        origin.path = result.answer["root"].toString();
    return survey;
}

} // namespace opwright
