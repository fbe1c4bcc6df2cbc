#include "environment.h"

#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/common/text.h"
#include "core/diagnosis/failure.h"
#include "core/install/journal.h"
#include "core/install/transaction.h"
#include "core/process/python_task.h"
#include "deepspeed_record.h"
#include "interpreters.h"
#include "locators.h"
#include "probe_cache.h"

#include <QDir>
#include <QJsonArray>
#include <QStandardPaths>

namespace opwright {
namespace {

// Importing torch from a cold network disk takes minutes.
constexpr int probeSeconds = 300;

QString programOf(const QString& target)
{
    const QString path = absolutePath(target);
    QString program = QFileInfo(path).isDir() ? pythonInPrefix(path) : path;
    if (!QFileInfo::exists(path) && !findProgram(target).isEmpty())
        program = findProgram(target);
    if (program.isEmpty() && QFileInfo(path).fileName() == "bin")
        program = pythonInPrefix(parentOf(path));
    if (platform::isPythonStub(program))
        throw badInput("python-not-found/store", {{"path", program}});
    if (program.isEmpty())
        throw badInput("python-not-found/folder", {{"path", path}});
    if (!QFileInfo::exists(program)) {
        const bool dangling = QFileInfo(program).isSymLink();
        throw badInput(dangling ? "python-not-found/link" : "python-not-found",
                       {{"path", program}});
    }
    return program;
}

/// Asked afresh each time, and in words that Python 2 understands: a shim's answer can change.
QString realInterpreter(const QString& program, const CancelToken& cancel)
{
    const QString script = "import sys;print('\\n@@%d.%d ' % sys.version_info[:2]+sys.executable)";
    const Outcome answer =
        runProgram({program, {"-c", script}, cleanEnvironment(), {}, 30}, cancel);
    const Version version = versionOf(captured(answer.output, R"(^@@(\d+\.\d+) )"));
    if (version.isNull()) {
        const QString detail =
            answer.succeeded() ? Text::tr("it gave no version") : answer.describe();
        throw badInput("not-a-python", {{"path", program}, {"detail", detail}});
    }
    if (isOlder(version, oldestPython())) {
        throw badInput("python-too-old", {{"path", program},
                                          {"version", version.toString()},
                                          {"oldest", oldestPython().toString()}});
    }
    const QString reported = QDir::fromNativeSeparators(captured(answer.output, R"(^@@\S+ (.+)$)"));
    return isProgram(reported) ? reported : program;
}

QString stampOf(const QJsonObject& answer)
{
    QStringList stamps;
    for (const QString& path : stringsOf(answer["import_paths"]))
        stamps << fileStamp(path);
    stamps << fileStamp(answer["torch"]["directory"].toString() + "/version.py");
    return hashOf(stamps);
}

QJsonObject probeAnswer(const QString& python, const CancelToken& cancel)
{
    const QStringList key{pythonTasksFingerprint(),
                          python,
                          fileStamp(python),
                          fileStamp(platform::prefixOfPython(python) + "/pyvenv.cfg"),
                          qEnvironmentVariable("PYTHONPATH"),
                          qEnvironmentVariable("PYTHONNOUSERSITE"),
                          qEnvironmentVariable("PYTHONUSERBASE"),
                          qEnvironmentVariable("LD_LIBRARY_PATH"),
                          QDir::homePath()};
    QJsonObject answer = rememberedProbe(key);
    if (!answer.isEmpty() && answer.value("stamp") == stampOf(answer))
        return answer;

    const Command command{python, {}, cleanEnvironment(), QDir::rootPath(), probeSeconds};
    const TaskResult result = PythonTask(command, "probe", {}, cancel).finish();
    if (!result.succeeded())
        throw Failure(
            makeFinding("python-broken", {{"path", python}, {"detail", result.detail()}}));
    answer = result.answer;
    answer["stamp"] = stampOf(answer);
    // A broken torch is often mended outside the environment, by a driver or a system library.
    if (!answer.value("torch").toObject().contains("error"))
        rememberProbe(key, answer);
    return answer;
}

TorchBuild torchFrom(const QJsonValue& json)
{
    TorchBuild torch{.version = json["version"].toString(),
                     .cuda = json["cuda"].toString(),
                     .hip = json["hip"].toString(),
                     .commit = json["commit"].toString(),
                     .directory = json["directory"].toString(),
                     .includeDirs = stringsOf(json["include_dirs"]),
                     .libraryDirs =
                         stringsOf(json["library_dirs"]) + stringsOf(json["conda_library_dirs"]),
                     .cxx11Abi = json["cxx11_abi"].toBool(),
                     .architectures = stringsOf(json["architectures"]),
                     .buildHelpersError = json["build_helpers_error"].toString()};
    QStringList roots = torch.includeDirs + stringsOf(json["conda_include_dirs"]);
    roots.removeIf(
        [](const QString& root) { return !QFileInfo::exists(root + "/torch/extension.h"); });
    torch.hasHeaders = !roots.isEmpty();
    torch.headerRoot = roots.value(0, torch.directory + "/include");
    torch.libraryDirs.removeIf([](const QString& folder) { return !QFileInfo::exists(folder); });
    for (const QString& key : json["newest_compilers"].toObject().keys())
        torch.newestCompilers[key] = json["newest_compilers"][key].toInt();
    return torch;
}

void findHeaders(Environment& found)
{
    found.hasHeaders = QFileInfo::exists(found.includeDir + "/Python.h");
    for (const QString& tool :
         found.hasHeaders ? QStringList() : ownTools(found.ownHeadersName())) {
        for (const QString& folder : entriesOf(tool + "/include", "python3*")) {
            found.includeDir = folder;
            found.hasHeaders = found.headersAreOwn = true;
        }
    }
}

QList<FolderAhead> foldersAheadIn(const QJsonObject& answer, const QString& sitePackages)
{
    // Relative entries lead from the user's folder, and the probe does not run there.
    QStringList onPath;
    if (const QString path = qEnvironmentVariable("PYTHONPATH"); !path.isEmpty()) {
        for (const QString& entry : QDir::fromNativeSeparators(path).split(QDir::listSeparator()))
            onPath << QDir::cleanPath(QDir::current().filePath(entry));
    }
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
            if (QFileInfo::exists(path))
                break;
            continue;
        }
        FolderAhead folder{path, onPath.contains(path), packages.value(path)};
        // By its files: a checkout has no metadata, and metadata alone hides nothing.
        folder.packages.removeAll("deepspeed");
        if (QFileInfo::exists(path + "/deepspeed/__init__.py"))
            folder.packages << "deepspeed";
        folders << folder;
    }
    return folders;
}

} // namespace

QString workingNinja(const QString& scriptsDir, const CancelToken& cancel)
{
    for (const QString& folder : QStringList{scriptsDir} + searchPath()) {
        QString ninja = QStandardPaths::findExecutable("ninja", {folder});
        if (!ninja.isEmpty() && askProgram(ninja, {"--version"}, cancel).succeeded())
            return ninja;
    }
    return {};
}

Environment probeEnvironment(const QString& target, const CancelToken& cancel)
{
    Environment found{.python = realInterpreter(programOf(target), cancel)};
    const QJsonObject answer = probeAnswer(found.python, cancel);
    found.version = versionOf(answer["version"].toString());
    found.abi = answer["abi"].toString();
    found.prefix = answer["prefix"].toString();
    found.includeDir = answer["include"].toString();
    found.scriptsDir = answer["scripts"].toString();
    found.sitePackages = answer["site_packages"].toString();
    found.importPaths = stringsOf(answer["import_paths"]);
    found.foldersAhead = foldersAheadIn(answer, found.sitePackages);
    findHeaders(found);
    found.linkLibraryDir = answer["link_libraries"].toString();
    found.isEmbedded = !entriesOf(parentOf(found.python), "python3*._pth").isEmpty();
    if (const QString base = answer["base_prefix"].toString();
        QFileInfo::exists(base + "/conda-meta"))
        found.condaPrefix = base;
    found.isConda = found.condaPrefix == found.prefix &&
                    !QFileInfo::exists(found.prefix + "/conda-meta/pixi_env_prefix") &&
                    !QFileInfo::exists(found.prefix + "/conda-meta/pixi");
    found.writable = canWrite(found.sitePackages);
    found.externallyManaged = answer["externally_managed"].toBool();
    found.canMakeVenv = answer["can_make_venv"].toBool();
    found.hasWorkingNinja = !workingNinja(found.scriptsDir, cancel).isEmpty();

    const QJsonObject packages = answer["packages"].toObject();
    for (const QString& name : packages.keys())
        found.packages[name] = packages[name].toString();
    const QJsonValue torch = answer["torch"];
    found.torchError = torch["error"].toString();
    if (torch["version"].isString()) {
        found.torch = torchFrom(torch);
        found.cxxLibrary = torch["cxx_library"].toString();
        const QString wheels = parentOf(found.torch->directory) + "/nvidia/cu" +
                               QString::number(found.torchCuda().majorVersion());
        if (QFileInfo::exists(wheels + "/include/cublas_v2.h"))
            found.cudaWheelsDir = wheels;
    }
    found.freeDisk = freeBytes(found.sitePackages);
    found.openInstall = openInstallIn(found.sitePackages);
    found.stamp = stampOfInstalls(found.sitePackages);
    found.savedReleases = releasesSavedByLastInstall(found.sitePackages);
    if (const QJsonValue deepspeed = answer["deepspeed"]; deepspeed["folder"].isString()) {
        const QString folder = deepspeed["folder"].toString();
        found.deepspeed = parseDeepSpeedRecord(readFile(folder + '/' + deepSpeedRecordName));
        found.deepspeed->folder = folder;
        found.deepspeed->isFromConda =
            !entriesOf(found.prefix + "/conda-meta", "deepspeed-[0-9]*.json").isEmpty();
        found.filesInUse = platform::filesInUse(stringsOf(deepspeed["modules"]));
    }
    return found;
}

} // namespace opwright
