#pragma once

#include "allocation.h"
#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/base/platform/platform.h"
#include "gpu.h"
#include "installed.h"

namespace opwright {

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
    /// CUDA 13 keeps Thrust and CUB in folders of their own, which only nvcc searches by itself.
    QStringList thrustDirs() const
    {
        return concatenated(includeDirs,
                            [](const QString& each) { return entriesOf(each, "cccl"); });
    }
    bool isFromWheels() const { return root.contains("-packages/nvidia/cu"); }
};

/// The family of the compiler that Opwright downloads, and what users choose it by.
constexpr QLatin1StringView portableName("portable");

struct Compiler {
    QString path;  ///< The C++ driver.
    QString cPath; ///< The C driver.
    QString family;
    Version version;

    // Only for MSVC:
    QString visualStudio;             ///< The installation's folder.
    Version oldestCuda;               ///< The oldest CUDA that the C++ library accepts.
    QMap<QString, QString> variables; ///< From vcvarsall, once it is chosen.

    qint64 downloadBytes = 0; ///< Only for the portable one, until it is there.

    bool isMsvc() const { return family == "msvc"; }
    bool isPortable() const { return family == portableName; }
    /// In place of torch's, which leaves it only the ops that those are enough for.
    bool usesThinHeaders() const { return isPortable(); }
    bool takesLauncher() const { return family == "gcc" || family == "clang"; }
    /// torch is built with these, and warns about any other.
    bool isLikeTorchs() const { return family == "gcc" || isMsvc(); }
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

/// It is shown as NVIDIA writes it, since its numbers alone would make 580.65.6 of 580.65.06.
struct DriverVersion : Phrase {
    DriverVersion() = default;
    explicit DriverVersion(const QString& text)
        : Phrase(versionOf(text).isNull() ? QString() : text)
    {
    }
    DriverVersion(const Version& numbers) : Phrase(numbers) {}

    operator Version() const { return versionOf(literal()); }
    bool isNull() const { return isEmpty(); }
    int majorVersion() const { return versionOf(literal()).majorVersion(); }
    QString toString() const { return literal(); }
};

/// NVIDIA's driver, and why it may show no GPU.
struct GpuDriver {
    DriverVersion version;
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
    int longestPath = 0; ///< The most that every program can open; 0 for any length.
    /// The characters that a path has left inside a work folder; 0 for any number.
    int pathRoom = 0;
};

/// What the user's environment variables say.
struct UsersVariables {
    QString architectures; ///< TORCH_CUDA_ARCH_LIST.
    /// The value of each recipe's own variable, by its package.
    QMap<QString, QString> accelerators;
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
    Allocation allocation;

    /// Whether the package would use a GPU here, and so ignore these ops.
    bool passesOver(const QString& package, const BuildFacts& built,
                    const std::optional<TorchBuild>& torch) const
    {
        return variables.accelerators.contains(package) &&
               acceleratorNamed(variables.accelerators[package]) != Accelerator::Cpu &&
               built.accelerator == Accelerator::Cpu && !built.ops.isEmpty() && !gpus.isEmpty() &&
               torch && !torch->cuda.isEmpty();
    }

    QList<Compiler> installedCompilers() const
    {
        return portable && portable->downloadBytes == 0 ? compilers + QList<Compiler>{*portable}
                                                        : compilers;
    }
};

} // namespace opwright
