#include "thin_commands.h"

#include "core/base/json_values.h"
#include "core/formats/tables.h"
#include "core/toolchain/commands.h"
#include "core/toolchain/portable.h"

#include <QDir>

namespace opwright {
namespace {

constexpr QLatin1StringView shownToolkit("thin/toolkit");

QStringList headerFlags(const QJsonObject& declared, const WheelBuild& build)
{
    const Environment& environment = build.plan.environment;
    // The other folders are torch's, which the thin ones stand for, and the toolkit's.
    QStringList folders = filtered(stringsOf(declared["include_dirs"]), [&](const QString& folder) {
        return QDir::cleanPath(folder).startsWith(build.path("src/"));
    });
    folders << build.path("thin/include") << environment.headers.folder
            << folderWithPythonConfig(environment, build.context);
    if (const auto& toolkit = build.plan.toolchain.toolkit)
        folders += toolkit->includeDirs + toolkit->thrustDirs();
    folders.removeAll(QString());
    QStringList flags =
        mapped(folders, [](const QString& folder) -> QString { return "-I" + folder; });
    // Windows' pyconfig.h serves both kinds of Python.
    if (build.plan.toolchain.forWindows && environment.abiTag().endsWith('t'))
        flags << "-DPy_GIL_DISABLED=1";
    const QString module = declared["module"].toString().section('.', -1);
    // Each module has its own C++ library, and cannot catch another's exceptions. So it must not
    // share pybind11's state, which has the first module's code for catching them.
    return flags << "-DPYBIND11_COMPILER_TYPE=\"portable_" + module + '"'
                 << "-DTORCH_EXTENSION_NAME=" + module;
}

/// clang knows a toolkit by its layout, which conda's and Debian's do not have. It is shown a
/// folder with the two files that it reads, and is told where the programs are.
void showInUsualLayout(const CudaToolkit& toolkit, const QString& shown)
{
    const QString library = "/libdevice/libdevice.10.bc";
    if (pathExists(toolkit.root + "/include/cuda.h") &&
        pathExists(toolkit.root + "/nvvm" + library))
        return;
    for (const QString& folder : toolkit.includeDirs) {
        for (const QString& header : entriesOf(folder, "cuda.h"))
            writeFile(shown + "/include/cuda.h", readFile(header));
    }
    for (const char* folder : {"/nvvm", "/lib/nvidia-cuda-toolkit"}) {
        if (const QString file = toolkit.root + folder + library; pathExists(file))
            writeFile(shown + "/nvvm" + library, readFile(file));
    }
    makeFolder(shown + "/bin");
}

QStringList flagsForOtherLayout(const WheelBuild& build)
{
    const auto& toolkit = build.plan.toolchain.toolkit;
    if (!toolkit || !pathExists(build.path(shownToolkit)))
        return {};
    return {"--cuda-path=" + shownToolkit, "-B" + toolkit->root + "/bin"};
}

/// The linkers leave out those that an op does not call.
QStringList librariesFor(const PackagePlan& plan, bool usesOpenMp)
{
    QStringList libraries;
    if (plan.toolchain.forWindows)
        libraries << pythonLibraryOf(plan.environment);
    if (usesOpenMp)
        libraries << openMpLibraryOf(plan.environment);
    if (const auto& toolkit = plan.toolchain.toolkit) {
        for (const char* name : {"cudart", "cublas", "curand"})
            libraries << cudaLibraryOf(name, plan.environment, *toolkit);
    }
    return nonEmpty(libraries);
}

} // namespace

void placeThinHeaders(const WheelBuild& build)
{
    copyTree(":/ops/portable", build.path("thin"));
    // Alone: with the folder that has it on the path, torch's own headers would be found too.
    copyTree(pybind11FolderOf(build.plan.environment), build.path("thin/include/pybind11"));
    if (const auto& toolkit = build.plan.toolchain.toolkit) {
        copyTree(":/clang", build.path("thin/clang"));
        showInUsualLayout(*toolkit, build.path(shownToolkit));
    }
}

QJsonObject withPortableCommands(QJsonObject declared, const WheelBuild& build)
{
    const PackagePlan& plan = build.plan;
    const Compiler& compiler = plan.toolchain.compiler.value();
    const QStringList shared = portableBaseFlags(compiler) + headerFlags(declared, build);
    // On Windows, setup.py adds flags for cl, and asks for less optimisation than elsewhere.
    const QStringList cxx =
        stringsOf(declared.value("cxx_flags")).filter(QRegularExpression("^-([DUm]|f(?!PIC))"));
    QStringList sources = stringsOf(declared.value("sources")) << build.path("thin/thin.cpp");
    const bool usesOpenMp = cxx.contains("-fopenmp");
    if (usesOpenMp && !plan.toolchain.forWindows)
        sources << build.path("thin/openmp_on_gnu.cpp");
    // Before the C++ library's headers, some of which these wrap.
    const QStringList wrappers{"-I" + build.path("thin/cuda"), "-isystem",
                               build.path("thin/clang/cuda_wrappers"), "-isystem",
                               build.path("thin/clang")};
    const QJsonValue system = portableTable("system");
    const QStringList link =
        stringsOf(system["link"]) +
        (plan.request.tools.debugInfo ? stringsOf(system["debugLink"]) : QStringList());

    declared["sources"] = arrayOf(sources);
    declared["cxx_flags"] = arrayOf(shared + cxx);
    declared["cuda_flags"] =
        arrayOf(wrappers + shared +
                portableCudaFlags(stringsOf(declared.value("cuda_flags")), plan.toolchain) +
                flagsForOtherLayout(build));
    declared["link_before_objects"] = arrayOf(QStringList{compiler.path} + link);
    declared["link_after_objects"] = arrayOf(librariesFor(plan, usesOpenMp) +
                                             entriesOf(portableFolderOf(compiler) + "/runtime"));
    return declared;
}

} // namespace opwright
