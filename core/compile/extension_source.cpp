#include "cache.h"
#include "compile.h"
#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/runtime/dependencies.h"
#include "core/runtime/distributions.h"
#include "core/runtime/document.h"
#include "core/runtime/python_task.h"
#include "core/runtime/storage.h"

namespace opwright {
namespace {

constexpr int cloneSeconds = 3600;

/// As an archive of one commit, so that all else reads it as it does a source distribution.
void takeFromGit(const PackageSpec& spec, const QString& python, PackageSource& source,
                 const Context& context)
{
    const QStringList key{"git", spec.location, spec.revision};
    const QJsonObject last = rememberedProbe(context, key);
    const auto entryFor = [&](const QString& commit) {
        return CacheEntry(context, "sources",
                          "git-0-" + hashOf({spec.location, commit}).left(16) + ".tar.gz");
    };
    const QString known = last["commit"].toString();
    const bool isCached = !known.isEmpty() && !entryFor(known).intactContent().isEmpty();

    const ScratchFolder scratch(context);
    const QJsonObject request{{"address", spec.location},
                              {"revision", spec.revision},
                              {"cached", isCached ? known : QString()},
                              {"git", context.findProgram("git")}};
    const TaskResult result =
        PythonTask({python, {}, context.cleanVariables(), scratch.path(), cloneSeconds}, "clone",
                   request, context)
            .finish();
    // An SSH login is no secret, and the address does not work without it.
    const QString address =
        spec.location.startsWith("http") ? withoutLogin(spec.location) : spec.location;
    if (!result.succeeded())
        throw Failure(result.finding(Cause::GitFailed, fact::path(address)));
    const QString commit = result.answer["commit"].toString();
    if (QFileInfo::exists(scratch.path("source.tar.gz")))
        entryFor(commit).store(readFile(scratch.path("source.tar.gz")));
    // Without all its submodules, it is fetched again next time.
    rememberProbe(context, key,
                  {{"commit", result.answer["is_whole"].toBool() ? commit : QString()}});
    source.path = entryFor(commit).path();
    source.spec = (address.contains("://") ? "git+" : "") + address + '@' + commit +
                  (spec.subdirectory.isEmpty() ? "" : "#subdirectory=" + spec.subdirectory);
}

/// What pyproject.toml states goes before what setup.py seems to.
void readPyproject(const QString& text, bool hasSetup, PackageSource& source)
{
    const Document document = parseToml(text.toUtf8());
    if (!document.problem.isEmpty())
        throw badInput(Cause::SourceUnreadable, fact::path(source.spec + "/pyproject.toml") +
                                                    fact::detail(document.problem));
    const auto at = [&](const char* table, const char* key) {
        return valueAt(document.root, {table, key});
    };
    const auto lines = [](const QVariant& list) {
        return mapped(itemsOf(list), [](const QVariant& each) { return each.toString(); });
    };
    // Other limits are meant for an environment that pip makes for the build, and not for the
    // user's.
    for (const Requirement tool : lines(at("build-system", "requires"))) {
        const QString oldest = tool.name + tool.extras + captured(tool.specifier, "(>=?[^,]+)");
        source.buildRequirements << (!tool.address.isEmpty() ? tool.line
                                     : tool.marker.isEmpty() ? oldest
                                                             : oldest + "; " + tool.marker);
    }
    if (!at("project", "name").isNull()) {
        source.name = at("project", "name").toString();
        source.buildRequirements << "setuptools>=61";
        if (!lines(at("project", "dynamic")).contains("dependencies"))
            source.requirements = lines(at("project", "dependencies"));
    }
    if (source.version.isEmpty())
        source.version = at("project", "version").toString();
    const QString backend = at("build-system", "build-backend").toString();
    if (!hasSetup || !(backend.isEmpty() || backend.startsWith("setuptools.")))
        source.otherBackend = backend.isEmpty() ? "setuptools.build_meta" : backend;
}

void readSurvey(const QJsonObject& answer, PackageSource& source)
{
    source.subdirectory = answer["subdirectory"].toString();
    source.name = answer["name"].toString();
    source.version = answer["version"].toString();
    if (answer["requirements"].isArray())
        source.requirements = stringsOf(answer["requirements"]);
    source.buildRequirements = stringsOf(answer["build_requirements"]);
    source.usesTorch = answer["uses_torch"].toBool();
    source.hasKernels = answer["has_kernels"].toBool();
    source.needsGpu = answer["needs_gpu"].toBool();
    source.cxxFiles = answer["cxx_files"].toInt();
    source.cudaFiles = answer["cuda_files"].toInt();
    source.switches = stringsOf(answer["switches"]);
    source.emptySubmodules = stringsOf(answer["empty_submodules"]);
    source.recipe = answer["recipe"].toString();
    source.proof = answer["proof"].toString();
    readPyproject(answer["pyproject"].toString(), answer["has_setup"].toBool(), source);
    // It becomes part of paths and patterns.
    source.name = normalisedName(captured(source.name, R"(\A([A-Za-z\d][\w.-]*)\z)"));
    source.version = captured(source.version, R"(\A(\d[\w.!]*)(?:\+.*)?\z)");
}

} // namespace

PackageSource surveySource(const PackageSpec& spec, const Environment& environment,
                           const Project& project, const Context& context)
{
    const QString& python = environment.python;
    PackageSource source{spec.location, spec.location, spec.subdirectory,
                         spec.kind == PackageSpec::Kind::Index};
    if (source.isFromIndex) {
        const Download download =
            downloadSource(spec.revision, python, environment, project, context);
        source.path = download.path;
        source.index = download.index;
        source.checksum = sha256OfFile(download.path);
    } else if (spec.kind == PackageSpec::Kind::Git) {
        takeFromGit(spec, python, source, context);
    }

    const ScratchFolder scratch(context);
    const bool isFolder = QFileInfo(source.path).isDir();
    if (!isFolder)
        readSource(python, source.path, scratch.path("src"), context);
    const QJsonObject request{{"root", isFolder ? source.path : scratch.path("src")},
                              {"subdirectory", source.subdirectory},
                              {"may_widen", isFolder}};
    const TaskResult result = PythonTask({python, {}, context.cleanVariables(), scratch.path()},
                                         "survey", request, context)
                                  .finish();
    if (!result.succeeded())
        throw Failure(result.finding(Cause::SourceUnreadable, fact::path(source.spec)),
                      Status::BadInput);
    readSurvey(result.answer, source);
    if (isFolder)
        source.path = result.answer["root"].toString();
    if (source.isFromIndex) {
        source.name = spec.location;
        source.spec += "==" + source.version;
    }
    if (source.name.isEmpty())
        source.name = normalisedName(captured(spec.location + '/' + spec.subdirectory,
                                              R"((\w[\w-]*?)(?:-\d[^/]*|\.git|\.tar\.gz)?/*$)"));
    if (source.name.isEmpty())
        source.name = "extension";
    if (!source.usesTorch)
        throw badInput(Cause::NotATorchExtension, fact::path(source.spec));
    return source;
}

} // namespace opwright
