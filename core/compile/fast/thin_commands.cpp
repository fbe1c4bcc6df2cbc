#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/runtime/tables.h"
#include "core/toolchain/portable.h"
#include "core/toolchain/toolchain.h"
#include "units.h"

#include <QDir>

namespace opwright {
namespace {

constexpr QLatin1StringView shownToolkit("thin/toolkit");

QStringList headerFlags(const QJsonObject& declared, const Workshop& workshop)
{
    const Environment& environment = workshop.plan.environment;
    // The others are torch's, which the thin ones stand for, and the toolkit's.
    QStringList folders = filtered(stringsOf(declared["include_dirs"]), [&](const QString& folder) {
        return QDir::cleanPath(folder).startsWith(workshop.path("src/"));
    });
    folders << workshop.path("thin/include") << environment.headers.folder
            << folderWithPythonConfig(environment, workshop.context);
    for (const QString& folder :
         workshop.plan.toolchain.toolkit.value_or(CudaToolkit()).includeDirs)
        folders << folder << entriesOf(folder, "cccl");
    folders.removeAll(QString());
    QStringList flags =
        mapped(folders, [](const QString& folder) -> QString { return "-I" + folder; });
    // Windows' pyconfig.h serves both kinds of Python.
    if (workshop.plan.toolchain.forWindows && environment.abiTag().endsWith('t'))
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
    if (QFile::exists(toolkit.root + "/include/cuda.h") &&
        QFile::exists(toolkit.root + "/nvvm" + library))
        return;
    for (const QString& folder : toolkit.includeDirs) {
        for (const QString& header : entriesOf(folder, "cuda.h"))
            writeFile(shown + "/include/cuda.h", readFile(header));
    }
    for (const char* folder : {"/nvvm", "/lib/nvidia-cuda-toolkit"}) {
        if (const QString file = toolkit.root + folder + library; QFile::exists(file))
            writeFile(shown + "/nvvm" + library, readFile(file));
    }
    makeFolder(shown + "/bin");
}

QStringList flagsForOtherLayout(const Workshop& workshop)
{
    const auto& toolkit = workshop.plan.toolchain.toolkit;
    if (!toolkit || !QFile::exists(workshop.path(shownToolkit)))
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
    libraries.removeAll(QString());
    return libraries;
}

} // namespace

void placeThinHeaders(const Workshop& workshop)
{
    copyTree(":/ops/portable", workshop.path("thin"));
    // Alone: with the folder that has it on the path, torch's own headers would be found too.
    copyTree(pybind11FolderOf(workshop.plan.environment), workshop.path("thin/include/pybind11"));
    if (const auto& toolkit = workshop.plan.toolchain.toolkit) {
        copyTree(":/clang", workshop.path("thin/clang"));
        showInUsualLayout(*toolkit, workshop.path(shownToolkit));
    }
}

QJsonObject withPortableCommands(QJsonObject declared, const Workshop& workshop)
{
    const PackagePlan& plan = workshop.plan;
    const Compiler compiler = plan.toolchain.compiler.value_or(Compiler());
    const QStringList shared = portableBaseFlags(compiler) + headerFlags(declared, workshop);
    // On Windows, setup.py adds flags for cl, and asks for less optimisation than elsewhere.
    const QStringList cxx =
        stringsOf(declared.value("cxx_flags")).filter(QRegularExpression("^-([DUm]|f(?!PIC))"));
    QStringList sources = stringsOf(declared.value("sources")) << workshop.path("thin/thin.cpp");
    const bool usesOpenMp = cxx.contains("-fopenmp");
    if (usesOpenMp && !plan.toolchain.forWindows)
        sources << workshop.path("thin/openmp_on_gnu.cpp");
    // Before the C++ library's headers, some of which these wrap.
    const QStringList wrappers{"-I" + workshop.path("thin/cuda"), "-isystem",
                               workshop.path("thin/clang/cuda_wrappers"), "-isystem",
                               workshop.path("thin/clang")};
    const QJsonValue system = portableTable("system");
    const QStringList link =
        stringsOf(system["link"]) +
        (plan.request.tools.debugInfo ? stringsOf(system["debugLink"]) : QStringList());

    declared["sources"] = arrayOf(sources);
    declared["cxx_flags"] = arrayOf(shared + cxx);
    declared["cuda_flags"] =
        arrayOf(wrappers + shared +
                portableCudaFlags(stringsOf(declared.value("cuda_flags")), plan.toolchain) +
                flagsForOtherLayout(workshop));
    declared["link_before_objects"] = arrayOf(QStringList{compiler.path} + link);
    declared["link_after_objects"] = arrayOf(librariesFor(plan, usesOpenMp) +
                                             entriesOf(portableFolderOf(compiler) + "/runtime"));
    return declared;
}

} // namespace opwright
