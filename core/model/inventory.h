#pragma once

#include "choices.h"
#include "core/base/lists.h"
#include "core/base/platform/platform.h"
#include "core/base/specifier.h"
#include "gpu.h"
#include "phrase.h"

#include <optional>

namespace opwright {

struct TorchBuild {
    QString version;
    QString cuda; ///< Empty for a build without CUDA.
    QString hip;
    bool isForIntelGpus = false;
    QString commit;
    QString directory;
    QStringList includeDirs; ///< As torch gives them to a build. conda's are outside the package.
    QStringList libraryDirs;
    QString headerRoot; ///< The folder that has torch/extension.h, or that should have it.
    bool cxx11Abi = true;
    bool hasHeaders = true;
    QStringList architectures;          ///< Of its own kernels, as in "8.0" and "9.0+PTX".
    QString buildHelpersError;          ///< Set when torch.utils.cpp_extension does not import.
    QMap<QString, int> newestCompilers; ///< The major versions it accepts, by "gcc 12.4" (CUDA's).
    bool locksWithFile = true; ///< A just-in-time build waits for as long as its lock file exists.
    QString index; ///< Of one that is yet to be installed, unless it is on the user's own.

    /// Where torch looks in the wrong place, the folders that a build must be given as well.
    QStringList unlistedIncludeDirs() const
    {
        if (!hasHeaders || headerRoot.isEmpty() || includeDirs.contains(headerRoot))
            return {};
        return {headerRoot, headerRoot + "/torch/csrc/api/include"};
    }
};

/// What a package's own build records about itself, whoever ran it.
struct InstalledPackage {
    QString version;
    QString accelerator;
    QStringList ops;
    QString torch; ///< The version that its ops were built for.
    QString torchCuda;
    QString folder;
    bool isFromConda = false;
    QStringList
        lackingInstructions;   ///< Those that its ops may use and this processor does not have.
    bool missesGpu = false;    ///< Its ops are the CPU's, and a run here would use the GPU.
    QStringList architectures; ///< Known only of Opwright's own builds.
    QString installer;         ///< The tool that put it there.

    QString origin; ///< What --package would take to build it again; empty if nothing says.
    bool isFromCheckout = false; ///< And not from one of its releases.

    // Only where it was found by its modules:
    QString name;
    QString metadata;               ///< Its .dist-info.
    QMap<QString, QString> modules; ///< Their files, by the names under which they are imported.

    bool isOwnBuild = false;
    Phrase misfit; ///< Why it no longer suits this torch or these GPUs.

    bool isEditable() const
    {
        return !folder.isEmpty() && !folder.section('/', -2, -2).endsWith("-packages");
    }
    /// True also where it is unknown which release of torch it was built for.
    bool isForRelease(const TorchBuild& now) const
    {
        return torch.isEmpty() ||
               std::ranges::any_of(torch.split(" or "), [&](const QString& each) {
                   return majorMinor(versionOf(each)) == majorMinor(versionOf(now.version));
               });
    }
    /// Whether its ops load with this torch, by the package's own rule.
    bool suits(const TorchBuild& now) const
    {
        const Version cuda = versionOf(torchCuda);
        return ops.isEmpty() || torch.isEmpty() ||
               (isForRelease(now) &&
                (accelerator != "cuda" || cuda.isPrefixOf(versionOf(now.cuda)) ||
                 majorMinor(cuda) == majorMinor(versionOf(now.cuda))));
    }
};

/// What a wheel that was built earlier holds, and what it asks of a machine.
struct WheelContents {
    InstalledPackage built;
    QStringList moduleEndings; ///< As in Environment::abi.
    QStringList architectures;
    QStringList processorFeatures;
    std::optional<bool> cxx11Abi;
    Version glibc;
    QStringList requirements;   ///< As its metadata has them.
    bool isForAnyTorch = false; ///< Its modules keep to torch's stable interface.
    QString record;
};

enum class OpenInstall { None, Running, Interrupted };

/// Why an environment is likely to be the one that the user wants, the strongest reason first.
enum class Tie { Project, Activated, UsedBefore, None };

/// What an environment needs next.
enum class Task { SetUp, AddOps, Repair, Rebuild };

/// One row of a scan: what its files say about a Python environment.
struct Interpreter {
    QString path;
    QString version;
    QString kind;
    std::optional<TorchBuild> torch;
    Phrase problem;
    bool inProject = false;
    std::optional<InstalledPackage> installed;
    bool hasOpenInstall = false;
    QList<InstalledPackage> extensions;
    Tie tie = Tie::None;
    qsizetype placeInTie = 0;
    QString project;
    bool canUndo = false;
    bool lostOps = false; ///< Another tool has taken out those that Opwright installed.

    /// Whether users are shown it before they ask for all.
    bool isWorthShowing() const
    {
        const bool runs =
            problem.isEmpty() || problem.is(Say::ExternallyManaged) || problem.is(Say::ReadOnly);
        return tie == Tie::Project || hasOpenInstall || (torch && runs);
    }
    bool comesBefore(const Interpreter& other) const
    {
        const auto rank = [](const Interpreter& row) {
            return std::tuple(!row.isWorthShowing(), row.tie, row.placeInTie, !row.hasOpenInstall,
                              !row.problem.isEmpty(),
                              row.torch.value_or(TorchBuild()).cuda.isEmpty());
        };
        return rank(*this) < rank(other);
    }
    Task nextTask() const
    {
        if (hasOpenInstall || lostOps)
            return Task::Repair;
        if (hasStaleOps() || !staleExtensions().isEmpty())
            return Task::Rebuild;
        return installed && !installed->ops.isEmpty() ? Task::AddOps : Task::SetUp;
    }

    /// What its next task is about.
    Choices startingChoices() const
    {
        const bool isForExtension = nextTask() == Task::Rebuild && !hasStaleOps();
        return {.python = path,
                .project = project,
                .package = isForExtension ? staleExtensions().first() : QString()};
    }

    QStringList staleExtensions() const
    {
        return mapped(filtered(extensions,
                               [](const InstalledPackage& each) { return !each.misfit.isEmpty(); }),
                      &InstalledPackage::name);
    }

    bool hasStaleOps() const
    {
        return installed && torch &&
               (!installed->suits(*torch) || installed->missesGpu ||
                !installed->lackingInstructions.isEmpty());
    }
};

/// A place that Python searches before the environment, so that an install cannot replace its
/// files.
struct FolderAhead {
    QString path;
    bool isOnPythonPath = false; ///< If not, it is the user site or something that this adds.
    QStringList packages;        ///< Normalised names.
};

/// What an installed package, or a constraints file of the user's, asks of a package.
struct Demand {
    QString by; ///< The package's normalised name, or the file.
    QString name;
    QString specifier;
    QString part; ///< The project's extra or group that asks it, if any.

    QString requirement() const { return name + specifier; }
    bool operator==(const Demand&) const = default;
};

/// The Python that an environment is, or that it was made from.
struct BasePython {
    QString prefix;
    QString condaPrefix; ///< Set if that Python is conda's.
    bool isEmbedded = false;
    bool canMakeVenv = true;
};

struct PythonHeaders {
    QString folder;
    QString libraryDir; ///< Has the python3N.lib that Windows links against.
    bool areThere = true;
    bool areOwn = false; ///< A fix put them in Opwright's folder.
};

/// The CUDA 13 libraries that pip has installed beside torch, with their headers.
struct CudaWheels {
    QString folder;
    QStringList parts;        ///< Such as "curand".
    QStringList partsOfTorch; ///< The parts that torch requires, and so loads.
};

/// What decides whether and how packages can be put into an environment.
struct InstallerFacts {
    bool isConda = false; ///< conda can install into it. Not so into pixi's, or a venv on top.
    bool isFromUv = false;
    bool writable = true;
    bool allowsPrograms = true;     ///< Its disk is not mounted noexec.
    bool externallyManaged = false; ///< Unless the user has told their installer to go ahead.
    QString bundledPip;             ///< The wheel that its Python carries.
    QList<Demand> constraints;      ///< From the user's settings for pip and uv.
    QStringList overriddenSettings; ///< pip's settings that would divert an install.
    QStringList unwritablePackages; ///< Their files are another user's.
    qint64 freeDisk = -1;           ///< Negative when unknown.
};

/// What Opwright's earlier runs have left in an environment.
struct InstallHistory {
    OpenInstall openInstall = OpenInstall::None;
    QString stamp;             ///< Changes with the packages and the journals.
    QStringList savedReleases; ///< "name version" of what the last install replaced, and keeps.
    bool isHalfMade = false;   ///< A killed run left the folder so, and the next run starts again.
};

/// What a running interpreter says about itself.
struct Environment {
    QString package;
    QString python;
    Version version;
    QString abi;
    QString prefix;
    QString scriptsDir;
    QString sitePackages;
    QStringList importPaths;
    QList<FolderAhead> foldersAhead;
    BasePython base;
    PythonHeaders headers;
    QMap<QString, QString> packages; ///< Versions by normalised name.
    QMap<QString, QString>
        brokenRequirements; ///< Why a listed package does not import, by its name.
    QList<Demand> demands;  ///< Of the installed packages, where they limit the version.
    std::optional<TorchBuild> torch;
    QString torchError; ///< Set when torch is installed but does not import.
    QString cxxLibrary; ///< The libstdc++ that is loaded once torch is.
    CudaWheels cudaWheels;
    QStringList filesInUse;
    std::optional<InstalledPackage> installed;
    QList<InstalledPackage> extensions;
    QString replacedBuild;
    bool hasWorkingNinja = true;
    InstallerFacts installer;
    InstallHistory history;

    bool hasPip() const { return packages.contains("pip"); }
    /// Those of other packages on this one that its present version meets.
    QList<Demand> demandsOn(const QString& name) const
    {
        return filtered(demands, [&](const Demand& demand) {
            return demand.name == name && demand.by != name &&
                   (!packages.contains(name) || satisfies(packages[name], demand.specifier));
        });
    }
    Version torchVersion() const { return torch ? versionOf(torch->version) : Version(); }
    Version torchCuda() const { return torch ? versionOf(torch->cuda) : Version(); }

    /// As conda-forge names it: "cp38", or "cp313t".
    QString abiTag() const
    {
        return "cp" + majorMinor(version).toString().remove('.') + (abi.contains("t-") ? "t" : "");
    }
    /// The name of the tool folder for its headers.
    QString ownHeadersName() const { return "python-" + version.toString() + '-' + abiTag(); }

    /// The folder ahead from which Python takes that package; null if there is none.
    const FolderAhead* shadowOf(const QString& name) const
    {
        for (const FolderAhead& folder : foldersAhead) {
            if (folder.packages.contains(name))
                return &folder;
        }
        return nullptr;
    }

    /// Whether an install takes `installed` out. A copy in another Python's folders stays.
    bool ownsInstalled() const
    {
        if (!installed)
            return false;
        const QString parent = installed->folder.section('/', 0, -2);
        const FolderAhead* shadow = shadowOf(package);
        if (shadow && shadow->path == parent)
            return false;
        return parent.isEmpty() || installed->isEditable() || parent.startsWith(prefix + '/');
    }
};

struct CudaToolkit {
    QString root;
    Version version;
    QStringList includeDirs;
    QStringList libraryDirs;
    QString stubsDir;             ///< Has the libcuda to link against without a driver.
    QList<Version> architectures; ///< What its nvcc compiles for, oldest first.
    int newestGcc = 0;            ///< Major versions; 0 when unknown.
    int newestClang = 0;
    int oldestMsvc = 0; ///< As _MSC_VER gives them.
    int newestMsvc = 0;
    QString condaPrefix; ///< The conda environment that has it.
    bool isOwn = false;  ///< A fix put it in Opwright's folder.

    QString nvcc() const { return platform::programFile(root + "/bin/nvcc"); }
    bool isFromWheels() const { return root.contains("-packages/nvidia/cu"); }
};

/// The family of the compiler that Opwright downloads, and what users choose it by.
constexpr QLatin1StringView portableName("portable");

struct Compiler {
    QString path;  ///< The C++ driver.
    QString cPath; ///< Its C sibling.
    QString family;
    Version version;

    // Only for MSVC:
    QString visualStudio;             ///< The installation's folder.
    Version oldestCuda;               ///< That its C++ library accepts.
    QMap<QString, QString> variables; ///< From vcvarsall, once it is chosen.

    qint64 downloadBytes = 0; ///< Only for the portable one, until it is there.

    bool isMsvc() const { return family == "msvc"; }
    bool isPortable() const { return family == portableName; }
    QString name() const
    {
        return (isMsvc()       ? "MSVC"
                : isPortable() ? "portable clang"
                               : family) +
               ' ' + version.toString();
    }
};

/// A release of torch as an index lists it.
struct ListedTorch {
    QString version;
    Version cuda; ///< Null if the index does not say.
};

/// NVIDIA's driver, and why it may show no GPU.
struct GpuDriver {
    Version version;
    Phrase queryError;      ///< What nvidia-smi said, if it failed and torch sees no GPU either.
    QString hiddenBy;       ///< The setting of CUDA_VISIBLE_DEVICES, if it hides every GPU.
    bool isInDoubt = false; ///< Only torch can tell which GPUs it would use.
    bool torchStartsCuda = false; ///< torch was asked, and CUDA started.
};

struct SystemFacts {
    QString name;      ///< With its release.
    QString processor; ///< As Qt names it.
    QStringList processorFeatures;
    Version glibc;
    QString enclosure; ///< "wsl", "container" or empty.
    bool isAdministrator = false;
};

/// The paths of the programs that help a build or a fix; empty for one that is not there.
struct HelperPrograms {
    QString packageManager;
    QString uv;
    QString conda; ///< Or mamba, or micromamba.
    QString ccache;
    bool hasBash = true;
    QString ownFolder; ///< For the tools that fixes fetch.
    bool hasOwnLibaio = false;
};

struct WindowsFacts {
    QStringList sdks;
    QString visualStudioInstaller;
    int longestPath = 0; ///< That every program can open; 0 for any.
    int pathRoom =
        0; ///< The characters that a path has left inside a work folder; 0 for any number.
};

/// What the user's environment variables say.
struct UsersVariables {
    QString architectures; ///< TORCH_CUDA_ARCH_LIST.
    QString cudaHomeWithoutNvcc;
    QString torchIndex;               ///< PyTorch's own, above its folder for each CUDA version.
    int mostJobs = 0;                 ///< MAX_JOBS; 0 for any number.
    bool overridesMsvcLimits = false; ///< nvcc is told to take any toolset.
};

struct Machine {
    QList<CudaToolkit> toolkits; ///< In the order in which the user's shell would find them.
    QList<Compiler> compilers;
    std::optional<Compiler> portable; ///< Downloaded or not. Some processors have none.
    QList<Gpu> gpus;
    GpuDriver driver;
    Phrase gpusElsewhere; ///< What shows that this machine builds for others that have GPUs.
    SystemFacts system;
    HelperPrograms programs;
    platform::Resources resources;
    qint64 freeDisk = -1; ///< Where the cache is; negative when unknown.
    QStringList oldJitLocks;
    bool tritonCacheIsRemote = false;
    QString shell; ///< The name of the user's.
    bool isWindows = false;
    WindowsFacts windows;
    UsersVariables variables;
    /// Newer than Opwright's table, for the Python of a new environment; the newest first.
    QList<ListedTorch> newerTorch;
    QString acceleratorVariable;
    double pace = 1;

    /// Whether the package would use a GPU here, and so ignore these ops.
    bool passesOver(const InstalledPackage& built, const std::optional<TorchBuild>& torch) const
    {
        return built.accelerator == "cpu" && !built.ops.isEmpty() && !gpus.isEmpty() && torch &&
               !torch->cuda.isEmpty() && acceleratorVariable != "cpu";
    }

    QList<Compiler> installedCompilers() const
    {
        return portable && portable->downloadBytes == 0 ? compilers + QList<Compiler>{*portable}
                                                        : compilers;
    }
};

/// All that a scan finds.
struct Inventory {
    QList<Interpreter> interpreters;
    Machine machine;
    QString package;
};

} // namespace opwright
