#pragma once

#include "core/model/results.h"
#include "core/runtime/host.h"

#include <functional>
#include <optional>

namespace opwright {

// Interpreters

inline Version oldestPython()
{
    return Version(3, 8);
}

/// One row per environment, read from files wherever they say enough. `onFound` sees each row
/// as soon as it is known; rows that need their program started come last. Each has its tie to the
/// user.
QList<Interpreter> findInterpreters(const QString& project, const Context& context,
                                    const std::function<void(const Interpreter&)>& onFound = {});

/// What a dropped or typed path is, by its name and its files. Runs nothing.
PathMeaning meaningOfPath(const QString& path);

enum class ProbeDepth {
    Imports, ///< Of torch and the requirements.
    Files,   ///< None, so that it works where they crash or hang.
};

/// Starts the interpreter that `target` names (a program, a name on PATH or an environment
/// folder) and imports its torch. The answer is reused until a package is added or removed.
/// Throws Failure if it is not a usable Python.
Environment probeEnvironment(const QString& target, const Context& context,
                             ProbeDepth depth = ProbeDepth::Imports);

// Projects

/// The one that the project's IDE uses, or else its tool's, or else that of its one environment.
/// Reads files and runs nothing. `findings` gains what the user should know about it. Throws
/// Failure.
QString interpreterOfProject(const QString& project, Findings& findings, const Host& host);
/// `target`, unless that is only the folder of the interpreter which the project's IDE names.
QString interpreterMeant(const QString& target, const QString& project, const Host& host);
/// The interpreter of the environment that the shell has activated; empty if there is none. conda's
/// base counts only if `orBase`, as a shell activates that unasked.
QString activatedInterpreter(const Host& host, bool orBase);
/// The folder of the project that this one lies in; empty if there is none.
QString projectAround(const QString& folder, const Host& host);
/// The one whose tool looks after the environment, or else the named one, or else the one that it
/// lies in. It has only the names of its files.
std::optional<Project> findProject(const Environment& environment, const QString& named,
                                   const Host& host);
/// Adds what its files say, in general and about that package. The broken files are among its
/// problems.
Project readProject(Project project, const QString& package, const Environment& environment,
                    const Machine& machine, const Context& context);

/// The newest releases of torch after that one which the user's index has for this Python. None if
/// it does not answer.
QList<ListedTorch> torchListedAfter(const Version& known, const Environment& base,
                                    const Context& context);

// The machine

/// Everything but the interpreters and what is installed in their environments.
Machine scanMachine(const Context& context);

/// Adds the toolkits and compilers that conda or pip put in the environment.
void addToolsOf(const Environment& environment, Machine& machine, const Context& context);
/// Likewise for the rows of a scan, but none from a project, whose programs are not to be run.
void addToolkitsOf(const QList<Interpreter>& interpreters, Machine& machine,
                   const Context& context);

/// Those that nvidia-smi lists and CUDA_VISIBLE_DEVICES leaves. `smi` is empty where there is none.
void addGpus(const QString& smi, Machine& machine, const Context& context);
/// That takes seconds, so it is done only where nvidia-smi has left a doubt.
void askTorchForGpus(const Environment& environment, Machine& machine, const Context& context);
/// Asks Slurm, and looks at the image's variables. Empty if neither shows any.
Phrase signOfGpusElsewhere(const Context& context);
/// Adds the GPUs and the driver from nvidia-smi's lines of "name, capability, driver".
void readGpuListing(const QString& listing, Machine& machine);

/// Nothing unless the folder has a working bin/nvcc.
std::optional<CudaToolkit> inspectToolkit(const QString& root, const Context& context);

/// The working ones, each once.
QList<CudaToolkit> inspectToolkits(const QStringList& roots, const Context& context);

/// Opwright's own, which a fix fetched as the others would not do; then from variables, PATH and
/// the standard folders, in that order.
QStringList systemToolkitRoots(const Context& context);
/// Those that conda or pip put in an environment.
QStringList toolkitRootsIn(const QString& prefix, const QStringList& packageFolders);

/// Where it is, or where a job will put it. Nothing on a processor that it is not pinned for.
std::optional<Compiler> portableCompiler(const Host& host);

/// Takes a path or a name on PATH, of the C or the C++ driver. Nothing unless it is a gcc or
/// clang that can read C++; on Windows, an MSVC toolset.
std::optional<Compiler> inspectCompiler(const QString& program, const Context& context);

/// CXX first, then those on PATH, then conda's in `environment`, then Opwright's own.
QList<Compiler> findCompilers(const Environment& environment, const Context& context);

/// Every side-by-side toolset of every Visual Studio and Build Tools, the newest first.
QList<Compiler> findMsvcToolsets(const Context& context);

/// Takes a cl.exe or a toolset's folder. Nothing unless it is laid out as Visual Studio does.
std::optional<Compiler> inspectMsvc(const QString& path);

} // namespace opwright
