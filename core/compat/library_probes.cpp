#include "library_probes.h"

#include "core/catalog/catalog.h"
#include "core/common/files.h"
#include "core/common/parallel.h"
#include "core/common/storage.h"
#include "core/common/text.h"
#include "core/discovery/visual_studio.h"
#include "core/process/python_task.h"
#include "msvc_dialect.h"
#include "toolchain_trial.h"

#include <QDir>

namespace opwright {
namespace {

void prependPaths(Variables& variables, const QString& name, QStringList folders)
{
    folders += variables.value(name).split(QDir::listSeparator());
    folders.removeAll(QString());
    folders.removeDuplicates();
    if (!folders.isEmpty())
        variables.insert(name, QDir::toNativeSeparators(folders.join(QDir::listSeparator())));
}

Variables msvcEnvironment(const Compiler& toolset)
{
    Variables variables = withoutMsvcVariables(cleanEnvironment());
    for (const auto& [name, value] : toolset.variables.asKeyValueRange())
        variables.insert(name, value);
    variables.remove("CC");
    variables.remove("CXX");
    // Otherwise setuptools picks the newest Visual Studio itself.
    variables.insert("DISTUTILS_USE_SDK", "1");
    // English messages, where that language is installed.
    variables.insert("VSLANG", "1033");
    return variables;
}

/// NVIDIA's wheels hold libcudart.so.13 but not libcudart.so, the name that the linker looks for.
QString folderWithLinkerNames(const QStringList& libraryDirs, const QString& pattern = "lib*.so.*")
{
    QString folder = cachePath("links/" + hashOf(libraryDirs));
    makeFolder(folder);
    QStringList libraries;
    for (const QString& each : libraryDirs)
        libraries += entriesOf(each, pattern);
    for (const QString& library : libraries) {
        const QString link = folder + '/' + QFileInfo(library).baseName() + ".so";
        if (!QFileInfo::exists(link)) {
            QFile::remove(link);
            QFile::link(library, link);
        }
    }
    return folder;
}

/// Debian's pyconfig.h includes one from /usr/include, which conda's compilers do not search.
QString folderWithPythonConfig(const Environment& environment, const Compiler& compiler)
{
    const QString name = QFileInfo(environment.includeDir).fileName();
    if (!compiler.path.contains("-conda") || parentOf(environment.includeDir) != "/usr/include")
        return {};
    QString folder = cachePath("links/" + name);
    for (const QString& system : entriesOf("/usr/include", "*-linux-gnu")) {
        const QString copy = folder + '/' + QFileInfo(system).fileName();
        makeFolder(copy);
        QFile::link(system + '/' + name, copy + '/' + name);
    }
    return folder;
}

QString probeSource(const Need& need)
{
    QString source;
    for (const QString& header : need.headers)
        source += QString("#if !__has_include(<%1>)\n#error no-header:%1\n#endif\n").arg(header);
    if (need.symbol.isEmpty())
        return source + "int main() {}\n";
    return source + QString("extern \"C\" void %1();\nint main() { %1(); }\n").arg(need.symbol);
}

LibraryGaps gapsInVariables(const Variables& variables)
{
    LibraryGaps gaps;
    for (const Need& need : catalog().needs) {
        const auto leadsToIt = [&](const QString& name) {
            const QString folder = variables.value(name);
            return !folder.isEmpty() && QFileInfo::exists(folder + '/' + need.marker);
        };
        if (!need.variables.isEmpty() &&
            std::none_of(need.variables.begin(), need.variables.end(), leadsToIt))
            gaps[need.id] = {need.marker};
    }
    return gaps;
}

std::optional<LibraryGap> gapAtLoad(const QString& program, const CancelToken& cancel)
{
    Command listing{program, {}, cleanEnvironment(), {}, 30};
    listing.environment.insert("LD_TRACE_LOADED_OBJECTS", "1");
    const QString library = captured(runProgram(listing, cancel).output, R"((\S+) => not found)");
    return library.isEmpty() ? std::nullopt : std::optional(LibraryGap{{}, library, true});
}

/// The folders that torch and DeepSpeed add by themselves, then the user's own flags.
QStringList searchFlags(const Need& need, const Environment& environment,
                        const Toolchain& toolchain)
{
    QStringList flags;
    if (need.fromToolkit && toolchain.toolkit) {
        flags << "-I" + toolchain.toolkit->root + "/include";
        for (const QString& folder : toolchain.toolkit->libraryDirs)
            flags << "-L" + folder;
        if (!toolchain.toolkit->stubsDir.isEmpty())
            flags << "-L" + toolchain.toolkit->stubsDir;
    }
    if (!need.wheelIncludeDir.isEmpty() && !isOlder(toolchain.release, Version(0, 20))) {
        for (const QString& folder : environment.importPaths)
            flags << "-I" + folder + '/' + need.wheelIncludeDir;
    }
    for (const QString& folder : ownTools("libaio"))
        flags << "-Wl,-rpath," + folder + "/lib";
    // A conda Python's own flags name its folders, in a venv on top of it too.
    if (const QString& conda = environment.condaPrefix; !conda.isEmpty())
        flags << "-I" + conda + "/include"
              << "-L" + conda + "/lib"
              << "-Wl,-rpath," + conda + "/lib";
    return flags + usersFlags({"CPPFLAGS", "CFLAGS", "CXXFLAGS", "LDFLAGS"});
}

} // namespace

Variables toolchainEnvironment(const Environment& environment, const Toolchain& toolchain)
{
    Variables variables =
        toolchain.usesMsvc() ? msvcEnvironment(*toolchain.compiler) : cleanEnvironment();
    variables.insert("DS_ACCELERATOR", toolchain.accelerator);
    if (toolchain.compiler && !toolchain.usesMsvc()) {
        // torch hands CC to nvcc as its host compiler.
        variables.insert("CC", toolchain.compiler->cPath);
        variables.insert("CXX", toolchain.compiler->path);
        prependPaths(variables, "CPATH",
                     {folderWithPythonConfig(environment, *toolchain.compiler)});
    }
    QStringList unlisted = environment.torch.value_or(TorchBuild()).unlistedIncludeDirs();
    if (environment.headersAreOwn)
        unlisted << environment.includeDir;
    prependPaths(variables, toolchain.usesMsvc() ? "INCLUDE" : "CPATH", unlisted);
    // With any other value, setuptools takes a distutils that Python 3.12 no longer has.
    variables.remove("SETUPTOOLS_USE_DISTUTILS");
    for (const QString& folder : ownTools("cutlass"))
        variables.insert("CUTLASS_PATH", folder + "/cutlass_library/source");
    for (const QString& folder : ownTools("libaio")) {
        prependPaths(variables, "CPATH", {folder + "/include"});
        prependPaths(variables, "LIBRARY_PATH",
                     {folderWithLinkerNames({folder + "/lib"}, "libaio.so.*")});
    }
    variables.remove("NVCC_CCBIN");
    if (!toolchain.architectures.isEmpty())
        variables.insert("TORCH_CUDA_ARCH_LIST", toolchain.architectures.join(';'));
    QStringList programFolders{environment.scriptsDir};
    if (const auto& toolkit = toolchain.toolkit) {
        variables.insert("CUDA_HOME", toolkit->root);
        variables.insert("CUDA_PATH", toolkit->root);
        if (!platform::standardProgramFolders().contains(toolkit->root + "/bin"))
            programFolders << toolkit->root + "/bin";
        // torch looks only in the root's own folders, not in conda's targets/ or among its own
        // wheels.
        QStringList headers = toolkit->includeDirs;
        headers.removeAll(toolkit->root + "/include");
        prependPaths(variables, "CPATH", headers);
        prependPaths(variables, "LIBRARY_PATH",
                     toolkit->isFromWheels()
                         ? QStringList{folderWithLinkerNames(toolkit->libraryDirs)}
                         : toolkit->libraryDirs.filter("/targets/"));
    }
    // torch and setuptools look for cl and link by name.
    if (toolchain.usesMsvc())
        programFolders.prepend(parentOf(toolchain.compiler->path));
    prependPaths(variables, "PATH", programFolders);
    return variables;
}

LibraryGaps probeLibraries(const Situation& situation, const Toolchain& toolchain,
                           const CancelToken& cancel)
{
    const Environment& environment = situation.environment;
    const Variables variables = toolchainEnvironment(environment, toolchain);
    LibraryGaps gaps = gapsInVariables(variables);
    const bool compilerBroken = std::any_of(
        toolchain.findings.begin(), toolchain.findings.end(), [](const Finding& finding) {
            return QStringList{"cxx-toolchain-missing", "msvc-not-found", "windows-sdk-missing"}
                .contains(finding.cause);
        });
    if (!toolchain.compiler || compilerBroken)
        return gaps;
    QList<Need> needs = catalog().needs.values();
    needs.removeIf([&](const Need& need) {
        return !need.isCompiled() || (need.linuxOnly && toolchain.usesMsvc()) ||
               (need.fromToolkit && !toolchain.toolkit);
    });
    const ScratchFolder scratch;
    const QString compiler = toolchain.compiler->path;

    const auto probe = [&](const Need& need) -> std::optional<LibraryGap> {
        const QString source = scratch.path(need.id + ".cpp");
        writeFile(source, probeSource(need).toUtf8());
        QStringList arguments{source, "-o", scratch.path(need.id)};
        arguments += searchFlags(need, environment, toolchain) + need.linkFlags;
        // An op is a shared library, so what its libraries need in turn is left to load time.
        arguments << "-Wl,--allow-shlib-undefined";
        if (toolchain.usesMsvc())
            arguments = clArgumentsFor(arguments);
        const Outcome outcome =
            runProgram({compiler, arguments, variables, scratch.path(), 120}, cancel);
        if (outcome.succeeded()) {
            if (situation.choices.goal != Goal::Install || toolchain.usesMsvc())
                return std::nullopt;
            const QString program = scratch.path(need.id);
            if (const QString version = missingCxxVersion(environment, cxxVersionsOf(program));
                !version.isEmpty())
                return LibraryGap{.cxxVersion = version};
            return need.loadedFromSystem ? gapAtLoad(program, cancel) : std::nullopt;
        }
        const QString header = captured(outcome.output, R"(no-header:(\S+))");
        return LibraryGap{header, header.isEmpty() ? need.linkFlags.join(' ') : QString()};
    };
    const auto results = mapInParallel(needs, platform::resources().cores, probe);
    for (qsizetype index = 0; index < needs.size(); ++index) {
        if (const auto& gap = results[index])
            gaps[needs[index].id] = *gap;
    }
    return gaps;
}

} // namespace opwright
