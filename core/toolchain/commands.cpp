#include "commands.h"

#include "core/base/text.h"
#include "core/python/python_task.h"
#include "core/store/own_tools.h"
#include "dialect.h"
#include "portable.h"

namespace opwright {
namespace {

/// NVIDIA's wheels hold libcudart.so.13 but not libcudart.so, the name that the linker looks for.
QString folderWithLinkerNames(const QStringList& libraryDirs, const Host& host,
                              const QString& pattern = "lib*.so.*")
{
    QString folder = host.cachePath("links/" + hashOf(libraryDirs));
    makeFolder(folder);
    for (const QString& library : entriesOfAll(libraryDirs, pattern)) {
        const QString link = folder + '/' + QFileInfo(library).baseName() + ".so";
        if (!pathExists(link)) {
            QFile::remove(link);
            QFile::link(library, link);
        }
    }
    return folder;
}

/// NVIDIA's wheels for Windows hold cublas64_13.dll but no cublas.lib, which a package may link
/// into every op for the GPU. Empty if none is missing.
QString folderWithImportLibraries(const Environment& environment, const Toolchain& toolchain,
                                  const Variables& variables, const Context& context)
{
    const CudaToolkit& toolkit = toolchain.toolkit.value();
    QStringList libraries;
    for (const QString name : {"cublas", "curand"}) {
        const auto has = [&](const QString& folder) {
            return pathExists(folder + '/' + name + ".lib");
        };
        if (std::ranges::none_of(toolkit.libraryDirs, has))
            libraries << cudaLibraryOf(name, environment, toolkit);
    }
    libraries.removeAll(QString());
    if (libraries.isEmpty())
        return {};
    QString folder = context.cachePath("links/" + stampOf(libraries));
    for (const QString& library : libraries) {
        const QString name = fileNameOf(library).section("64_", 0, 0);
        if (pathExists(folder + '/' + name + ".lib"))
            continue;
        // The library's exports are among these words. A word that is no export harms only a
        // caller.
        const QStringList exports =
            distinct(allCaptured(QString::fromLatin1(readFile(library)),
                                 R"((?<=\x00)()" + name + R"([A-Z]\w*)(?=\x00))"));
        writeFile(folder + '/' + name + ".def",
                  ("LIBRARY " + fileNameOf(library) + "\nEXPORTS\n" + exports.join('\n') + '\n')
                      .toLatin1());
        // If it fails, the library's probe reports the gap.
        runProgram(
            {msvcDialect().linkerOf(toolchain.compiler.value()),
             {"/lib", "/nologo", "/machine:x64", "/def:" + name + ".def", "/out:" + name + ".lib"},
             variables,
             folder,
             120},
            context.cancel);
    }
    return folder;
}

} // namespace

Variables toolchainVariables(const Situation& situation, const Toolchain& toolchain,
                             const Context& context)
{
    const Dialect& dialect = dialectOf(toolchain);
    const Environment& environment = situation.environment;
    const Recipe& recipe = situation.package.recipe;
    Variables variables = context.cleanVariables(recipe.build.variables.prefix);
    if (toolchain.compiler)
        variables = dialect.variablesFor(*toolchain.compiler, environment, variables, context);
    if (recipe.picksAccelerator())
        variables.insert(recipe.build.variables.accelerator, nameOf(toolchain.accelerator));
    QStringList unlisted = environment.torch.value_or(TorchBuild()).unlistedIncludeDirs();
    if (environment.headers.areOwn)
        unlisted << environment.headers.folder;
    variables.prependPaths(dialect.traits.includeVariable, unlisted);
    if (environment.headers.areOwn && toolchain.forWindows)
        variables.prependPaths("LIB", {environment.headers.libraryDir});
    // With any other value, setuptools takes a distutils that Python 3.12 no longer has.
    variables.remove("SETUPTOOLS_USE_DISTUTILS");
    for (const QString& folder : ownTools(context, "cutlass"))
        variables.insert("CUTLASS_PATH", folder + "/cutlass_library/source");
    for (const QString& folder : ownTools(context, "libaio")) {
        variables.prependPaths("CPATH", {folder + "/include"});
        variables.prependPaths("LIBRARY_PATH",
                               {folderWithLinkerNames({folder + "/lib"}, context, "libaio.so.*")});
    }
    // An old setup.py starts the nvcc that these lead to, even where it builds for the CPU.
    for (const char* name : {"CUDA_HOME", "CUDA_PATH", "NVCC_CCBIN"})
        variables.remove(name);
    // torch knows no "f". Plain code runs on the same GPUs, and the fast engine adds the letter.
    if (!toolchain.architectures.isEmpty())
        variables.insert("TORCH_CUDA_ARCH_LIST", toolchain.architectures.join(';').remove('f'));
    QStringList programFolders{environment.scriptsDir};
    if (const auto& toolkit = toolchain.toolkit) {
        variables.insert("CUDA_HOME", toolkit->root);
        variables.insert("CUDA_PATH", toolkit->root);
        if (!context.places.programs.contains(toolkit->root + "/bin"))
            programFolders << toolkit->root + "/bin";
        // torch looks only in the root's own folders, not in conda's targets/ or among its own
        // wheels.
        QStringList headers = toolkit->includeDirs;
        headers.removeAll(toolkit->root + "/include");
        variables.prependPaths(dialect.traits.includeVariable, headers);
        if (!toolchain.forWindows) {
            variables.prependPaths("LIBRARY_PATH", toolkit->isFromWheels()
                                                       ? QStringList{folderWithLinkerNames(
                                                             toolkit->libraryDirs, context)}
                                                       : toolkit->libraryDirs.filter("/targets/"));
        } else if (toolchain.compiler && toolchain.compiler->isMsvc()) {
            variables.prependPaths("LIB", toolkit->libraryDirs +
                                              QStringList{folderWithImportLibraries(
                                                  environment, toolchain, variables, context)});
        }
    }
    // torch and setuptools look for cl and link by name.
    if (dialect.traits.forWindows)
        programFolders.prepend(parentOf(toolchain.compiler->path));
    variables.prependPaths("PATH", programFolders);
    // gcc finds its assembler and its linker by PATH.
    if (const QString folder = parentOf(toolchain.compilerPath());
        context.places.programs.contains(folder) && !context.searchPath().contains(folder))
        variables.insert("PATH", variables.value("PATH") + QDir::listSeparator() + folder);
    for (const QString& name : dialect.traits.harmfulVariables)
        variables.remove(name);
    return variables;
}

QString generalHeadersFolder(const Host& host)
{
    return pythonTasksFolder(host) + "/include";
}

QStringList includeDirsOf(const Correction& correction, const Toolchain& toolchain,
                          const Host& host)
{
    QStringList folders;
    if (correction.folders.contains("headers"))
        folders << generalHeadersFolder(host);
    if (correction.folders.contains("cccl") && toolchain.toolkit)
        folders += toolchain.toolkit->thrustDirs();
    return folders;
}

QString languageStandardFlag(const Environment& environment)
{
    return isOlder(environment.torchVersion(), Version(2, 12)) ? "-std=c++17" : "-std=c++20";
}

QStringList nvccTargetFlags(const Toolchain& toolchain)
{
    QStringList flags{"-ccbin", toolchain.compiler.value().cPath};
    flags += dialectOf(toolchain).traits.nvccFlags;
    for (const QString& number : toolchain.architectureNumbers())
        flags << QString("-gencode=arch=compute_%1,code=[sm_%1,compute_%1]").arg(number);
    return flags;
}

UsersFlags usersFlags(const Situation& situation, const Host& host)
{
    // On Windows they add none.
    if (platform::isWindows())
        return {};
    const Environment& environment = situation.environment;
    const QString setuptools = environment.packages.value("setuptools");
    // An old torch gets a setuptools before 70.
    const bool knowsCxx = !isOlder(environment.torchVersion(), Version(2, 3)) &&
                          (setuptools.isEmpty() || !isOlder(versionOf(setuptools), Version(72, 2)));
    UsersFlags flags;
    const auto wordsOf = [&](const QString& name) {
        if (const QString setting = name + '=' + host.variable(name);
            !setting.endsWith('=') && !flags.settings.contains(setting))
            flags.settings << setting;
        return QProcess::splitCommand(host.variable(name));
    };
    // Through ninja, torch compiles C++ with the flags for C.
    const bool compilesAsCxx = knowsCxx && situation.usesStockEngine();
    flags.compile =
        concatenated(QStringList{compilesAsCxx ? "CXXFLAGS" : "CFLAGS", "CPPFLAGS"}, wordsOf);
    flags.link =
        concatenated(QStringList{"LDFLAGS", knowsCxx ? "CXXFLAGS" : "CFLAGS", "CPPFLAGS"}, wordsOf);
    return flags;
}

QStringList UsersFlags::together() const
{
    static const QRegularExpression forHeaders("^-([ID]|isystem|include)");
    QStringList flags = compile;
    for (qsizetype index = 0; index < link.size(); ++index) {
        if (const auto match = forHeaders.match(link[index]); !match.hasMatch())
            flags << link[index];
        else if (match.captured() == link[index])
            ++index;
    }
    return flags;
}

QString folderWithPythonConfig(const Environment& environment, const Host& host)
{
    const QString name = fileNameOf(environment.headers.folder);
    if (parentOf(environment.headers.folder) != "/usr/include")
        return {};
    QString folder = host.cachePath("links/" + name);
    for (const QString& system : entriesOf("/usr/include", "*-linux-gnu")) {
        const QString copy = folder + '/' + fileNameOf(system);
        makeFolder(copy);
        QFile::link(system + '/' + name, copy + '/' + name);
    }
    return folder;
}

} // namespace opwright
