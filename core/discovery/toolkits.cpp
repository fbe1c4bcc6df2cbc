#include "toolkits.h"

#include "core/base/text.h"
#include "core/formats/tables.h"
#include "core/store/own_tools.h"
#include "core/store/probe_cache.h"

#include <QJsonArray>
#include <QSet>

namespace opwright {
namespace {

void findFolders(CudaToolkit& toolkit)
{
    QStringList includes{toolkit.root + "/include"};
    QStringList libraries{toolkit.root + "/lib64", toolkit.root + "/lib/x64",
                          toolkit.root + "/lib"};
    for (const QString& target : entriesOf(toolkit.root + "/targets")) {
        includes << target + "/include";
        libraries << target + "/lib";
    }
    // conda-forge's CCCL for Windows.
    includes << toolkit.root + "/include/targets/x64";
    toolkit.includeDirs = distinctPaths(includes);
    toolkit.libraryDirs = distinctPaths(libraries);
    for (const QString& folder :
         toolkit.libraryDirs + entriesOf(toolkit.root + "/lib", "*-linux-gnu")) {
        if (pathExists(folder + "/stubs/libcuda.so"))
            toolkit.stubsDir = folder + "/stubs";
    }
}

void readCompilerLimits(CudaToolkit& toolkit)
{
    for (const QJsonValue row : toolchainTable("hostCompilers").toArray()) {
        if (VersionRange::fromJson(row["cuda"]).contains(toolkit.version)) {
            toolkit.newestGcc = row["gcc"].toInt();
            toolkit.newestClang = row["clang"].toInt();
            toolkit.oldestMsvc = row["msvc"][0].toInt();
            toolkit.newestMsvc = row["msvc"][1].toInt();
        }
    }
    // The installed header is the truth: limits move in patch releases.
    for (const QString& folder : toolkit.includeDirs) {
        const QString header = readFile(folder + "/crt/host_config.h");
        if (const int gcc = captured(header, R"(#if __GNUC__ > (\d+))").toInt())
            toolkit.newestGcc = gcc;
        if (const int refused = captured(header, R"(__clang_major__ >= (\d+))").toInt())
            toolkit.newestClang = refused - 1;
        if (const int refused =
                captured(header, R"(^#if _MSC_VER < \d+ \|\| _MSC_VER >= (\d+))").toInt()) {
            toolkit.oldestMsvc = captured(header, R"(^#if _MSC_VER < (\d+) \|\|)").toInt();
            toolkit.newestMsvc = refused - 1;
        }
    }
}

QList<Version> architecturesOf(const CudaToolkit& toolkit, const Context& context)
{
    static const QRegularExpression code(R"(\bsm_(\d+)(\d)\b)");
    const QString listing = askProgram(toolkit.nvcc(), {"--list-gpu-code"}, context).output;
    QList<Version> architectures;
    for (const auto& match : code.globalMatch(listing))
        architectures << Version(match.captured(1).toInt(), match.captured(2).toInt());
    std::sort(architectures.begin(), architectures.end());
    return architectures;
}

/// An nvcc on PATH can be a script that starts the real one elsewhere.
QString rootBehind(const QString& nvcc, const Context& context)
{
    QString root = parentOf(parentOf(nvcc));
    // Debian's packages spread the toolkit over /usr, which is then the root that torch needs.
    if (pathExists(root + "/nvvm") || pathExists(root + "/lib/nvidia-cuda-toolkit"))
        return root;
    const QString steps = askProgram(nvcc, {"--dryrun", "-E", "-x", "cu", "-"}, context).output;
    const QString realFolder = captured(steps, R"(^#\$ _HERE_=(.+)$)");
    return realFolder.isEmpty() ? root : parentOf(realFolder);
}

} // namespace

std::optional<CudaToolkit> inspectToolkit(const QString& root, const Context& context)
{
    CudaToolkit toolkit{.root = absolutePath(root)};
    if (!isProgram(toolkit.nvcc()))
        return std::nullopt;
    const QString banner = askProgram(toolkit.nvcc(), {"--version"}, context).output;
    toolkit.version = versionOf(captured(banner, R"(release (\d+\.\d+))"));
    if (toolkit.version.isNull())
        return std::nullopt;
    const QString prefix =
        toolkit.root.endsWith("/Library") ? parentOf(toolkit.root) : toolkit.root;
    if (pathExists(prefix + "/conda-meta"))
        toolkit.condaPrefix = prefix;
    toolkit.isOwn = toolkit.root.startsWith(context.toolsFolder() + '/');
    findFolders(toolkit);
    readCompilerLimits(toolkit);
    toolkit.architectures = architecturesOf(toolkit, context);
    return toolkit;
}

QStringList systemToolkitRoots(const Context& context)
{
    QStringList roots;
    for (const QString& folder : ownTools(context, "cuda-*"))
        roots += toolkitRootsIn(folder, {folder + "/site-packages"});
    roots << context.variable("CUDA_HOME") << context.variable("CUDA_PATH");
    for (const QString& folder : context.searchPath() + context.places.programs) {
        const QString nvcc = QFileInfo(platform::programFile(folder + "/nvcc")).canonicalFilePath();
        if (nvcc.endsWith(platform::programFile("/bin/nvcc")))
            roots << rootBehind(nvcc, context);
    }
    return roots + platform::standardCudaRoots(context.variables);
}

QStringList toolkitRootsIn(const QString& prefix, const QStringList& packageFolders)
{
    QStringList roots;
    if (!prefix.isEmpty() && pathExists(prefix + "/conda-meta"))
        roots << prefix << prefix + "/Library";
    for (const QString& folder : packageFolders) {
        if (pathExists(folder + "/nvidia"))
            roots += entriesOf(folder + "/nvidia", "cu[0-9]*");
    }
    roots.removeIf([](const QString& root) { return !isProgram(CudaToolkit{root}.nvcc()); });
    return roots;
}

QList<CudaToolkit> inspectToolkits(const QStringList& roots, const Context& context)
{
    QList<CudaToolkit> toolkits;
    QSet<QString> backEnds;
    for (const QString& root : distinctPaths(roots)) {
        // A folder of links and wrappers around a listed toolkit is not another one.
        const QString backEnd = QFileInfo(root + "/nvvm").canonicalFilePath();
        const auto toolkit =
            backEnds.contains(backEnd) ? std::nullopt : inspectToolkit(root, context);
        if (toolkit)
            toolkits << *toolkit;
        if (toolkit && !backEnd.isEmpty())
            backEnds << backEnd;
    }
    return toolkits;
}

} // namespace opwright
