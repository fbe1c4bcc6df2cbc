#include "machine_scan.h"

#include "compilers.h"
#include "core/formats/tables.h"
#include "core/job/slurm.h"
#include "core/packages/recipes.h"
#include "core/store/own_tools.h"
#include "gpus.h"
#include "toolkits.h"

#include <QDateTime>
#include <QStandardPaths>
#include <QStorageInfo>
#include <QSysInfo>

namespace opwright {
namespace {

QString findTool(const QString& name, const Host& host, const QStringList& otherFolders = {})
{
    return QStandardPaths::findExecutable(name, host.searchPath() + otherFolders);
}

/// conda's shell hook sets a variable; the program itself is often not on PATH.
QString findConda(const Host& host)
{
    for (const QString& path :
         {host.variable("MAMBA_EXE"), findTool("micromamba", host), findTool("mamba", host),
          host.variable("CONDA_EXE"), findTool("conda", host)}) {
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
QStringList oldJitLocks(const Host& host)
{
    QStringList folders = entriesOf(host.variable("TORCH_EXTENSIONS_DIR"));
    if (folders.isEmpty())
        folders = entriesOfAll(entriesOf(host.places.torchExtensions));
    QStringList locks;
    for (const QString& folder : folders) {
        const QFileInfo lock(folder + "/lock");
        if (lock.exists() && lock.lastModified().secsTo(QDateTime::currentDateTime()) > 3600)
            locks << lock.filePath();
    }
    return locks;
}

void addToolkits(const QStringList& roots, Machine& machine, const Context& context)
{
    if (!roots.isEmpty())
        machine.toolkits =
            inspectToolkits(mapped(machine.toolkits, &CudaToolkit::root) + roots, context);
}

} // namespace

Machine scanMachine(const Context& context)
{
    Machine machine{
        .toolkits = inspectToolkits(systemToolkitRoots(context), context),
        .compilers = findCompilers({}, context),
        .portable = portableCompiler(context),
        .system = {QSysInfo::productType() + ' ' + QSysInfo::productVersion(),
                   QSysInfo::currentCpuArchitecture(), platform::processorFeatures(),
                   versionOf(platform::glibcVersion()), platform::enclosure(),
                   platform::isAdministrator()},
        .programs = {.packageManager = platform::packageManager(),
                     .uv = findTool("uv", context, {context.home + "/.local/bin"}),
                     .conda = findConda(context),
                     .ccache = findTool("ccache", context),
                     .hasBash = platform::isWindows() || !findTool("bash", context).isEmpty(),
                     .ownFolder = context.toolsFolder(),
                     .hasOwnLibaio = !ownTools(context, "libaio").isEmpty()},
        .freeDisk = freeBytes(context.cacheFolder),
        .oldJitLocks = oldJitLocks(context),
        .tritonCacheIsRemote = isOnNetwork(context.variable("TRITON_CACHE_DIR", context.home)),
        .shell = context.shell(),
        .isWindows = platform::isWindows(),
        .windows = {platform::windowsSdks(context.variables)}};
    machine.allocation = findAllocation(context);
    machine.resources = resourcesWithin(machine.allocation.here);
    if (machine.isWindows)
        machine.windows.visualStudioInstaller = parentOf(context.places.vswhere) + "/setup.exe";
    machine.variables.torchIndex =
        context.variable("OPWRIGHT_TORCH_INDEX", toolchainTable("torchIndex").toString());
    while (machine.variables.torchIndex.endsWith('/'))
        machine.variables.torchIndex.chop(1);
    machine.variables.overridesMsvcLimits =
        context.variable("NVCC_APPEND_FLAGS").contains("_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH");
    machine.windows.longestPath = platform::longestPath();
    if (const int longest = machine.windows.longestPath)
        machine.windows.pathRoom = std::max(
            1, longest - static_cast<int>(context.cachePath("scratch/job-XXXXXX/").size()));

    addGpus(findTool("nvidia-smi", context, {"/usr/lib/wsl/lib"}), machine, context);
    for (const Recipe& recipe : recordingRecipes())
        machine.variables.accelerators[recipe.name] =
            context.variable(recipe.build.variables.accelerator).trimmed();
    machine.variables.mostJobs = context.variable("MAX_JOBS").toInt();
    machine.variables.architectures = context.variable(architecturesVariableName).trimmed();
    if (machine.gpus.isEmpty())
        machine.gpusElsewhere = signOfGpusElsewhere(context);
    const QString cudaHome = context.variable("CUDA_HOME");
    if (!cudaHome.isEmpty() && !isProgram(CudaToolkit{cudaHome}.nvcc()))
        machine.variables.cudaHomeWithoutNvcc = cudaHome;

    return machine;
}

void addToolsOf(const Environment& environment, Machine& machine, const Context& context)
{
    addToolkits(toolkitRootsIn(environment.base.condaPrefix, environment.importPaths), machine,
                context);
    if (!machine.isWindows)
        machine.compilers = findCompilers(environment, context);
    for (CudaToolkit& toolkit : machine.toolkits) {
        // A fix downloads only the compiler where torch has brought the libraries.
        if (toolkit.isOwn && toolkit.isFromWheels() && !environment.cudaWheels.folder.isEmpty()) {
            toolkit.includeDirs << environment.cudaWheels.folder + "/include";
            toolkit.libraryDirs << environment.cudaWheels.folder + "/lib";
        }
    }
}

void addToolkitsOf(const QList<Interpreter>& interpreters, Machine& machine, const Context& context)
{
    QStringList roots;
    for (const Interpreter& row : interpreters) {
        const QString prefix = platform::prefixOfPython(row.path);
        const QString minor = majorMinor(versionOf(row.version)).toString();
        if (!row.inProject && row.kind != "system")
            roots +=
                toolkitRootsIn(prefix, platform::sitePackagesInPrefix(prefix, minor).mid(0, 1));
    }
    addToolkits(roots, machine, context);
}

} // namespace opwright
