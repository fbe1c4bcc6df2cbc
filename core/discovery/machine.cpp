#include "machine.h"

#include "compilers.h"
#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/process/child_process.h"
#include "toolkits.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QStorageInfo>
#include <QSysInfo>

namespace opwright {
namespace {

QString findTool(const QString& name, const QStringList& otherFolders = {})
{
    return QStandardPaths::findExecutable(name, searchPath() + otherFolders);
}

/// conda's shell hook sets a variable; the program itself is often not on PATH.
QString findConda()
{
    for (const QString& path :
         {qEnvironmentVariable("MAMBA_EXE"), findTool("micromamba"), findTool("mamba"),
          qEnvironmentVariable("CONDA_EXE"), findTool("conda")}) {
        if (isProgram(path))
            return path;
    }
    return {};
}

bool isOnNetwork(const QString& path)
{
    const QByteArray type = QStorageInfo(nearestExisting(path)).fileSystemType();
    return type.startsWith("nfs") || type == "lustre" || type == "gpfs" || type == "cifs";
}

/// No op takes an hour to compile, so a lock of that age has lost its owner.
QStringList oldJitLocks()
{
    const QString usual = platform::toolFolders().torchExtensions;
    QStringList folders = entriesOf(qEnvironmentVariable("TORCH_EXTENSIONS_DIR"));
    for (const QString& build : folders.isEmpty() ? entriesOf(usual) : QStringList())
        folders += entriesOf(build);
    QStringList locks;
    for (const QString& folder : folders) {
        const QFileInfo lock(folder + "/lock");
        if (lock.exists() && lock.lastModified().secsTo(QDateTime::currentDateTime()) > 3600)
            locks << lock.filePath();
    }
    return locks;
}

void addToolkits(const QStringList& roots, Machine& machine, const CancelToken& cancel)
{
    QStringList known;
    for (const CudaToolkit& toolkit : machine.toolkits)
        known << toolkit.root;
    if (!roots.isEmpty())
        machine.toolkits = inspectToolkits(known + roots, cancel);
}

} // namespace

void readGpuListing(const QString& listing, Machine& machine)
{
    static const QRegularExpression row(R"(^(.+), *(\d+\.\d+), *([\d.]+)\s*$)",
                                        QRegularExpression::MultilineOption);
    for (const auto& match : row.globalMatch(listing)) {
        machine.gpus << Gpu{match.captured(1), match.captured(2)};
        machine.driver = versionOf(match.captured(3));
    }
}

Machine scanMachine(const CancelToken& cancel)
{
    Machine machine{.toolkits = inspectToolkits(systemToolkitRoots(cancel), cancel),
                    .compilers = findCompilers({}, cancel),
                    .packageManager = platform::packageManager(),
                    .uv = findTool("uv", {QDir::homePath() + "/.local/bin"}),
                    .conda = findConda(),
                    .ccache = findTool("ccache"),
                    .processorFeatures = platform::processorFeatures(),
                    .resources = platform::resources(),
                    .enclosure = platform::enclosure(),
                    .freeDisk = freeBytes(cachePath()),
                    .isAdministrator = platform::isAdministrator(),
                    .hasBash = platform::isWindows() || !findTool("bash").isEmpty(),
                    .tritonCacheIsRemote =
                        isOnNetwork(qEnvironmentVariable("TRITON_CACHE_DIR", QDir::homePath())),
                    .oldJitLocks = oldJitLocks(),
                    .isWindows = platform::isWindows(),
                    .windowsSdks = platform::windowsSdks()};
    if (const int longest = platform::longestPath())
        machine.pathRoom =
            std::max(1, longest - static_cast<int>(cachePath("scratch/job-XXXXXX/").size()));

    if (const QString smi = findTool("nvidia-smi", {"/usr/lib/wsl/lib"}); !smi.isEmpty()) {
        const Command query{
            .program = smi,
            .arguments = {"--query-gpu=name,compute_cap,driver_version", "--format=csv,noheader"},
            .timeoutSeconds = 30};
        readGpuListing(runProgram(query, cancel).output, machine);
    }
    const QString cudaHome = qEnvironmentVariable("CUDA_HOME");
    if (!cudaHome.isEmpty() && !isProgram(CudaToolkit{cudaHome}.nvcc()))
        machine.cudaHomeWithoutNvcc = cudaHome;
    machine.glibc = versionOf(platform::glibcVersion());
    machine.system = QSysInfo::productType() + ' ' + QSysInfo::productVersion();
    return machine;
}

void addToolsOf(const Environment& environment, Machine& machine, const CancelToken& cancel)
{
    addToolkits(toolkitRootsIn(environment.condaPrefix, environment.importPaths), machine, cancel);
    if (!machine.isWindows)
        machine.compilers = findCompilers(environment, cancel);
    for (CudaToolkit& toolkit : machine.toolkits) {
        // A fix downloads only the compiler where torch has brought the libraries.
        if (toolkit.isOwn && toolkit.isFromWheels() && !environment.cudaWheelsDir.isEmpty()) {
            toolkit.includeDirs << environment.cudaWheelsDir + "/include";
            toolkit.libraryDirs << environment.cudaWheelsDir + "/lib";
        }
    }
}

void addToolkitsOf(const QList<Interpreter>& interpreters, Machine& machine,
                   const CancelToken& cancel)
{
    QStringList roots;
    for (const Interpreter& row : interpreters) {
        const QString prefix = platform::prefixOfPython(row.path);
        const QString minor = majorMinor(versionOf(row.version)).toString();
        if (!row.inProject && row.kind != "system")
            roots +=
                toolkitRootsIn(prefix, platform::sitePackagesInPrefix(prefix, minor).mid(0, 1));
    }
    addToolkits(roots, machine, cancel);
}

} // namespace opwright
