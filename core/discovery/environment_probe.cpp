#include "environment_probe.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/formats/distributions.h"
#include "core/model/failure.h"
#include "core/packages/recipes.h"
#include "core/python/installer_settings.h"
#include "core/python/python_task.h"
#include "core/store/journal.h"
#include "core/store/own_tools.h"
#include "core/store/probe_cache.h"
#include "installed_packages.h"
#include "interpreters.h"
#include "locators.h"

#include <QDirIterator>
#include <QStandardPaths>

namespace opwright {
namespace {

// Importing torch from a cold network disk takes minutes.
constexpr int probeSeconds = 300;

QString programOf(QString target, const Host& host)
{
    // VS Code hands over a path that has a space with quotes around it.
    if (target.size() > 2 && target.startsWith('"') && target.endsWith('"'))
        target = target.mid(1).chopped(1);
    const QString path = absolutePath(target);
    QString program = QFileInfo(path).isDir() ? pythonInPrefix(path) : path;
    if (!pathExists(path) && !host.findProgram(target).isEmpty())
        program = host.findProgram(target);
    if (program.isEmpty() && QStringList{"bin", "Scripts"}.contains(fileNameOf(path)))
        program = pythonInPrefix(parentOf(path));
    if (platform::isPythonStub(program))
        throw badInput(Cause::PythonNotFoundStore, fact::path(program));
    if (program.isEmpty())
        throw badInput(Cause::PythonNotFoundFolder, fact::path(path));
    if (pathExists(program))
        return program;
    throw QFileInfo(program).isSymLink() ? badInput(Cause::PythonNotFoundLink, fact::path(program))
                                         : badInput(Cause::PythonNotFound, fact::path(program));
}

/// Asked afresh each time, and in words that Python 2 understands: a shim's answer can change.
QString realInterpreter(const QString& program, const Context& context)
{
    const QString script = "import sys;print('\\n@@%d.%d ' % sys.version_info[:2]+sys.executable)";
    const ProcessResult answer =
        runProgram({program, {"-c", script}, context.cleanVariables(), {}, 30}, context.cancel);
    const Version version = versionOf(captured(answer.output, R"(^@@(\d+\.\d+) )"));
    if (version.isNull()) {
        const Phrase detail = answer.succeeded() ? say(Say::GaveNoVersion) : endingOf(answer);
        throw badInput(Cause::NotAPython, fact::path(program) + fact::detail(detail));
    }
    if (isOlder(version, oldestPython())) {
        throw badInput(Cause::PythonTooOld,
                       fact::path(program) + fact::version(version) + fact::oldest(oldestPython()));
    }
    const QString reported = QDir::fromNativeSeparators(captured(answer.output, R"(^@@\S+ (.+)$)"));
    return isProgram(reported) ? reported : program;
}

QJsonObject probeAnswer(const QString& python, ProbeDepth depth, const Context& context)
{

    const QStringList recorded = mapped(recordingRecipes(), &Recipe::name);
    QStringList key{pythonTasksFingerprint(), python,
                    stampOf({python, platform::prefixOfPython(python) + "/pyvenv.cfg"}),
                    context.home};
    const Variables variables = context.cleanVariables();
    for (const char* name : {"PYTHONPATH", "PYTHONNOUSERSITE", "PYTHONUSERBASE", "LD_LIBRARY_PATH"})
        key << variables.value(name);
    key << QString::number(platform::addressSpace());
    QJsonObject answer = rememberedProbe(context, key);
    const QJsonObject& known = answer;
    const auto versionFile = [&] { return known["torch"]["directory"].toString() + "/version.py"; };
    const auto stamp = [&] { return stampOf(stringsOf(known["import_paths"]) << versionFile()); };
    if (!answer.isEmpty() && answer.value("stamp") == stamp())
        return answer;

    // Opwright's own installs do not change what importing the other packages gives.
    const auto stampOfOthers = [&] {
        const QStringList own =
            InstallHistory{.undoable = undoableChangesIn(known["site_packages"].toString())}
                .undoablePackages();
        const QStringList others = entriesBeside(recorded + own, stringsOf(known["import_paths"]));
        return hashOf(others + QStringList{stampOf(others + QStringList{versionFile()})});
    };
    const QJsonObject earlier = answer.value("others") == stampOfOthers() ? answer : QJsonObject();
    const bool importsAll = depth == ProbeDepth::Imports && earlier.isEmpty();
    QMap<QString, QString> imports;
    for (const Recipe& recipe : recordingRecipes())
        imports.insert(recipe.imports);
    const QJsonObject request{{"recorded", arrayOf(recorded)},
                              {"with_torch", importsAll},
                              {"cores", platform::resources().cores},
                              {"imports", importsAll ? objectOf(imports) : QJsonObject()}};
    const TaskResult result =
        runTask(context.commandFor(python, probeSeconds), "probe", request, context);
    if (!result.succeeded() && importsAll) {
        // An import can end the whole process, as an illegal instruction does.
        answer = probeAnswer(python, ProbeDepth::Files, context);
        const QString last = result.process.output.trimmed().section('\n', -1);
        answer["torch"] = QJsonObject{
            {"error",
             last.isEmpty() ? "SystemExit: " + QString::number(result.process.code) : last}};
        return answer;
    }
    if (!result.succeeded())
        throw Failure(Cause::PythonBroken, fact::path(python) + fact::detail(result.detail()));
    answer = result.answer;
    if (!earlier.isEmpty())
        answer["torch"] = earlier["torch"];
    answer.insert("stamp", stamp());
    answer.insert("others", stampOfOthers());
    // A broken torch is often mended outside the environment, by a driver or a system library.
    if ((importsAll || !earlier.isEmpty()) && !answer.value("torch").toObject().contains("error") &&
        answer.value("broken").toObject().isEmpty())
        rememberProbe(context, key, answer);
    return answer;
}

TorchBuild torchFrom(const QJsonValue& json)
{
    TorchBuild torch{.version = json["version"].toString(),
                     .cuda = json["cuda"].toString(),
                     .hip = json["hip"].toString(),
                     .isForIntelGpus = json["xpu"].isString(),
                     .commit = json["commit"].toString(),
                     .directory = json["directory"].toString(),
                     .includeDirs = stringsOf(json["include_dirs"]),
                     .libraryDirs =
                         stringsOf(json["library_dirs"]) + stringsOf(json["conda_library_dirs"]),
                     .cxx11Abi = json["cxx11_abi"].toBool(),
                     .architectures = stringsOf(json["architectures"]),
                     .buildHelpersError = json["build_helpers_error"].toString(),
                     .locksWithFile = json["locks_with_file"].toBool(true)};
    const QStringList roots =
        filtered(torch.includeDirs + stringsOf(json["conda_include_dirs"]),
                 [](const QString& root) { return pathExists(root + "/torch/extension.h"); });
    torch.hasHeaders = !roots.isEmpty();
    torch.headerRoot = roots.value(0, torch.directory + "/include");
    torch.libraryDirs = filtered(torch.libraryDirs, pathExists);
    for (const QString& key : json["newest_compilers"].toObject().keys())
        torch.newestCompilers[key] = json["newest_compilers"][key].toInt();
    return torch;
}

CudaWheels cudaWheelsBeside(const TorchBuild& torch)
{
    const QString packages = parentOf(torch.directory);
    CudaWheels wheels{packages + "/nvidia/cu" + torch.cuda.section('.', 0, 0)};
    for (const auto& [part, header] : {std::pair("cublas", "cublas_v2"),
                                       {"curand", "curand"},
                                       {"cusolver", "cusolverDn"},
                                       {"cusparse", "cusparse"},
                                       {"cufile", "cufile"}}) {
        if (pathExists(wheels.folder + "/include/" + header + ".h"))
            wheels.parts << part;
    }
    const QStringList required =
        allCaptured(readText(distributionsIn(packages).value("torch") + "/METADATA"),
                    "^Requires-Dist: *((?:cuda-toolkit|nvidia-)[^=;]*)");
    wheels.partsOfTorch = allCaptured(required.join(','), R"(\b(cu[a-z]+)\b)");
    return wheels.parts.isEmpty() ? CudaWheels() : wheels;
}

void findHeaders(Environment& found, const Host& host)
{
    found.headers.areThere = pathExists(found.headers.folder + "/Python.h");
    if (found.headers.areThere)
        return;
    for (const QString& tool : ownTools(host, found.ownHeadersName())) {
        const QStringList folders = platform::isWindows()
                                        ? entriesOf(tool, "include")
                                        : entriesOf(tool + "/include", "python3*");
        for (const QString& folder : folders) {
            found.headers.libraryDir = tool + "/libs";
            found.headers.folder = folder;
            found.headers.areThere = found.headers.areOwn = true;
        }
    }
}

QList<FolderAhead> foldersAheadIn(const QJsonObject& answer, const QString& sitePackages,
                                  const Context& context)
{
    const QStringList onPath =
        QDir::fromNativeSeparators(context.cleanVariables().value("PYTHONPATH"))
            .split(QDir::listSeparator(), Qt::SkipEmptyParts);
    QStringList paths = onPath;
    QMap<QString, QStringList> packages;
    for (const QJsonValue folder : answer["ahead"].toArray()) {
        paths << folder["folder"].toString();
        packages[paths.last()] = folder["packages"].toObject().keys();
    }
    paths.removeDuplicates();

    QList<FolderAhead> folders;
    for (const QString& path : paths) {
        if (QFileInfo(path).canonicalFilePath() == QFileInfo(sitePackages).canonicalFilePath()) {
            if (pathExists(path))
                break;
            continue;
        }
        FolderAhead folder{path, onPath.contains(path), packages.value(path)};
        for (const QString& entry : entriesOf(path)) {
            if (pathExists(entry + "/__init__.py"))
                folder.packageFolders << normalisedName(entry.section('/', -1));
        }
        folders << folder;
    }
    return folders;
}

/// Moving a file takes the right to write to its folder.
QStringList unwritablePackagesIn(const Environment& environment)
{
    const auto isLocked = [](const QFileInfo& entry) {
        return entry.isDir() && !entry.isSymbolicLink() && !entry.isWritable();
    };
    QMultiMap<QString, QString> locked = distributionsIn(environment.sitePackages);
    locked.removeIf([&](const auto& each) { return !isLocked(QFileInfo(each.value())); });
    QStringList names = locked.uniqueKeys();
    for (const QString& name : environment.installed.keys()) {
        const QFileInfo own(environment.sitePackages + '/' + QString(name).replace('-', '_'));
        bool isOwnLocked = isLocked(own);
        QDirIterator folders(own.filePath(), QDir::Dirs | QDir::NoDotAndDotDot,
                             QDirIterator::Subdirectories);
        while (!own.isSymbolicLink() && !isOwnLocked && folders.hasNext())
            isOwnLocked = isLocked(folders.nextFileInfo());
        if (isOwnLocked)
            names << name;
    }
    return names;
}

} // namespace

Environment probeEnvironment(const QString& target, const Context& context, ProbeDepth depth)
{
    Environment found{.python = realInterpreter(programOf(target, context), context)};
    const QJsonObject answer = probeAnswer(found.python, depth, context);
    found.version = versionOf(answer["version"].toString());
    found.abi = answer["abi"].toString();
    found.prefix = answer["prefix"].toString();
    found.headers.folder = answer["include"].toString();
    found.scriptsDir = answer["scripts"].toString();
    found.sitePackages = answer["site_packages"].toString();
    found.importPaths = stringsOf(answer["import_paths"]);
    found.foldersAhead = foldersAheadIn(answer, found.sitePackages, context);
    found.headers.libraryDir = answer["link_libraries"].toString();
    findHeaders(found, context);
    found.base.isEmbedded = !entriesOf(parentOf(found.python), "python3*._pth").isEmpty();
    found.base.prefix = answer["base_prefix"].toString();
    if (pathExists(found.base.prefix + "/conda-meta"))
        found.base.condaPrefix = found.base.prefix;
    found.installer.isConda = found.base.condaPrefix == found.prefix &&
                              !pathExists(found.prefix + "/conda-meta/pixi_env_prefix") &&
                              !pathExists(found.prefix + "/conda-meta/pixi");
    found.installer.writable = canWrite(found.sitePackages);
    found.installer.allowsPrograms = platform::allowsPrograms(nearestExisting(found.sitePackages));
    found.installer.isFromUv = readText(found.prefix + "/pyvenv.cfg").contains("\nuv =");
    found.installer.bundledPip = answer["bundled_pip"].toString();
    const InstallerSettings settings(found, context);
    found.installer.externallyManaged =
        answer["externally_managed"].toBool() && !settings.overridesExternalManagement();
    found.installer.constraints = settings.constraints();
    found.installer.overriddenSettings = settings.diversions();

    found.base.canMakeVenv = answer["can_make_venv"].toBool();
    const QString ninja = QStandardPaths::findExecutable("ninja", QStringList{found.scriptsDir} +
                                                                      context.searchPath());
    found.hasWorkingNinja =
        !ninja.isEmpty() && askProgram(ninja, {"--version"}, context).succeeded();

    found.packages = pairsOf(answer["packages"]);

    found.brokenRequirements = pairsOf(answer["broken"]);
    found.demands = mapped(answer["demands"].toArray(), [](const QJsonValue& each) {
        return Demand{each["by"].toString(), each["name"].toString(), each["specifier"].toString()};
    });

    // A pinned wheel requires its torch so that a lock cannot move it. Here it only goes stale.
    found.demands.removeIf([&](const Demand& demand) {
        return demand.name == "torch" && found.packages.value(demand.by).contains(
                                             QRegularExpression(R"(\+.*\.h[0-9a-f]{8}$)"));
    });
    const QJsonValue torch = answer["torch"];
    found.torchError = torch["error"].toString();
    if (depth == ProbeDepth::Imports)
        rememberTorchError(context, found.python, found.version, found.torchError);
    if (torch["version"].isString()) {
        found.torch = torchFrom(torch);
        found.cxxLibrary = torch["cxx_library"].toString();
        found.cudaWheels = cudaWheelsBeside(*found.torch);
    }
    found.installer.freeDisk = freeBytes(found.sitePackages);
    QMap<QString, QString> recorded;
    for (const Recipe& recipe : recordingRecipes()) {
        if (const QJsonValue folder = answer["installed"][recipe.name]; folder.isString())
            recorded[recipe.name] = folder.toString();
    }
    found.installed = installedPackagesIn(found.importPaths, recorded, context);
    for (InstalledPackage& each : found.installed) {
        each.isFromConda =
            !entriesOf(found.prefix + "/conda-meta", each.name + "-[0-9]*.json").isEmpty();
        each.filesInUse = platform::filesInUse(each.modules.values());
    }
    found.installer.unwritablePackages = unwritablePackagesIn(found);
    found.history = historyOf(found);
    return found;
}

std::optional<Environment> guessEnvironment(const QString& target, const Context& context)
{
    Environment found = probeEnvironment(target, context, ProbeDepth::Files);
    const std::optional<TorchBuild> torch = torchFromFiles(found.importPaths);
    if (found.torch || !torch)
        return std::nullopt;
    found.torch =
        torchFrom(QJsonObject{{"version", torch->version},
                              {"cuda", torch->cuda},
                              {"directory", torch->directory},
                              {"include_dirs", QJsonArray{torch->directory + "/include"}}});
    found.cudaWheels = cudaWheelsBeside(*found.torch);
    return found;
}

} // namespace opwright
