#include "core/base/json_values.h"
#include "core/formats/tables.h"
#include "core/python/python_task.h"
#include "core/store/probe_cache.h"
#include "portable.h"

namespace opwright {
namespace {

QString firstAmong(const QStringList& folders, const QString& pattern)
{
    return entriesOfAll(folders, pattern).value(0);
}

/// An environment that is yet to be made has none, and is judged again once it has.
bool hasTorchFiles(const Environment& environment)
{
    return environment.torch && !environment.torch->directory.isEmpty();
}

QStringList foldersOfLoadedLibraries(const Environment& environment)
{
    if (!hasTorchFiles(environment))
        return {};
    QStringList folders{environment.torch->directory + "/lib"};
    // Some of torch's wheels take Intel's libraries from other wheels, which put them in the
    // prefix.
    for (const QString& prefix : {environment.prefix, environment.base.condaPrefix}) {
        if (!prefix.isEmpty())
            folders << prefix + (platform::isWindows() ? "/Library/bin" : "/lib");
    }
    return folders;
}

} // namespace

QString pybind11FolderOf(const Environment& environment)
{
    const TorchBuild torch = environment.torch.value_or(TorchBuild());
    QStringList folders = QStringList{torch.headerRoot} + torch.includeDirs;
    if (const QString& conda = environment.base.condaPrefix; !conda.isEmpty())
        folders += QStringList{conda + "/include", conda + "/Library/include"};
    return firstAmong(folders, "pybind11");
}

QString openMpLibraryOf(const Environment& environment)
{
    for (const QString& pattern : stringsOf(portableTable("system")["openMp"])) {
        if (QString path = firstAmong(foldersOfLoadedLibraries(environment), pattern);
            !path.isEmpty())
            return path;
    }
    return {};
}

QString pythonLibraryOf(const Environment& environment)
{
    return firstAmong({environment.base.prefix}, "python" + environment.abiTag().mid(2) + ".dll");
}

QString cudaLibraryOf(const QString& name, const Environment& environment,
                      const CudaToolkit& toolkit)
{
    const QStringList folders = foldersOfLoadedLibraries(environment);
    if (!platform::isWindows())
        return firstAmong(toolkit.libraryDirs + folders, "lib" + name + ".so.*");
    // torch's own come first, as they are the ones that will be loaded.
    return firstAmong(folders + QStringList{toolkit.root + "/bin/x86_64", toolkit.root + "/bin/x64",
                                            toolkit.root + "/bin"},
                      name + "64_*.dll");
}

Findings tryPortable(const Environment& environment, const Toolchain& toolchain,
                     const Context& context)
{
    const Compiler& compiler = toolchain.compiler.value();
    if (compiler.downloadBytes == 0) {
        if (const ProcessResult answer = askProgram(compiler.path, {"clang", "--version"}, context);
            !answer.succeeded())
            return {makeFinding(Cause::PortableBroken, fact::detail(endingOf(answer)))};
    }
    if (!hasTorchFiles(environment))
        return {};
    QStringList lacking;
    if (pybind11FolderOf(environment).isEmpty())
        lacking << "pybind11/pybind11.h";
    if (openMpLibraryOf(environment).isEmpty())
        lacking << portableTable("system")["openMp"][0].toString();
    if (toolchain.forWindows && pythonLibraryOf(environment).isEmpty())
        lacking << "python" + environment.abiTag().mid(2) + ".dll";
    return lacking.isEmpty()
               ? Findings()
               : Findings{makeFinding(Cause::PortableUnsuitableEnvironment, fact::found(lacking))};
}

LibraryGaps gapsForPortable(const Situation& situation, const Toolchain& toolchain)
{
    LibraryGaps gaps;
    for (const Need& need : situation.package.recipe.catalog.needs) {
        if (!need.fromToolkit || !toolchain.toolkit)
            continue;
        for (const QString& flag : need.linkFlags) {
            if (cudaLibraryOf(flag.mid(2), situation.environment, *toolchain.toolkit).isEmpty())
                gaps[need.id] = {.library = flag};
        }
        for (const QString& header : need.headers) {
            const auto hasIt = [&](const QString& folder) {
                return pathExists(folder + '/' + header);
            };
            if (std::ranges::none_of(toolchain.toolkit->includeDirs, hasIt))
                gaps[need.id] = {header};
        }
    }
    return gaps;
}

} // namespace opwright
