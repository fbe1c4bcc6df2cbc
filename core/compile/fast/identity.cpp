#include "identity.h"

#include "core/base/text.h"
#include "core/toolchain/dialect.h"

#include <QDir>

namespace opwright {
namespace {

QStringList valuesOf(const QStringList& names, const WheelBuild& build)
{
    return mapped(names, [&](const QString& name) { return build.variables.value(name); });
}

QString stampOfTrees(const QStringList& folders)
{
    QStringList stamps;
    for (const QFileInfo& file :
         concatenated(filtered(folders, QDir::isAbsolutePath), entriesBelow))
        stamps
            << file.filePath() +
                   QString(" %1 %2").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch());
    stamps.sort();
    return hashOf(stamps);
}

void addSearchPaths(const QString& compiler, const WheelBuild& build, BuildIdentity& identity)
{
    const QString listing =
        captured(build.outputOf({compiler, "-E", "-v", "-x", "c++", QProcess::nullDevice()}),
                 R"(^#include <\.\.\.> search starts here:\n((?: .*\n)*))");
    for (const QString& line : listing.split('\n', Qt::SkipEmptyParts))
        identity.includeDirs << QDir::cleanPath(line.mid(1));
    identity.libraryDirs =
        build.variables.value("LIBRARY_PATH").split(':', Qt::SkipEmptyParts) +
        captured(build.outputOf({compiler, "-print-search-dirs"}), "^libraries: =(.*)")
            .split(':', Qt::SkipEmptyParts);
}

} // namespace

BuildIdentity identityOf(const WheelBuild& build)
{
    const Environment& environment = build.plan.environment;
    const Toolchain& toolchain = build.plan.toolchain;
    const TorchBuild& torch = environment.torch.value();
    const Machine& machine = build.plan.machine;
    QStringList cxx{machine.system.name, machine.system.glibc.toString()};
    const Dialect::Traits& traits = dialectOf(toolchain).traits;
    cxx += valuesOf(traits.steeringVariables, build);
    // Where the compiler does not say which headers it has read, all that it could read count.
    if (!traits.listsHeaders)
        cxx << stampOfTrees(trustedIncludeDirs(build.plan));
    cxx += dialectOf(toolchain).fingerprintOf(toolchain.compiler.value(), build.variables,
                                              build.context.cancel);

    QStringList cuda = valuesOf({"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}, build);
    if (toolchain.toolkit) {
        cxx << toolchain.toolkit->version.toString();
        cuda << build.outputOf({toolchain.toolkit->nvcc(), "--version"});
    }
    BuildIdentity identity{
        hashOf(cxx), hashOf({environment.version.toString(), environment.abi}),
        hashOf({torch.version, torch.cuda, torch.commit, torch.cxx11Abi ? "cxx11" : "pre-cxx11"}),
        hashOf(cuda), hashOf(platform::processorFeatures() << platform::processorModel())};
    if (traits.searchesFolders)
        addSearchPaths(toolchain.compiler->path, build, identity);
    return identity;
}

std::optional<QStringList> librariesOf(const QStringList& link, const BuildIdentity& identity)
{
    static const QRegularExpression readsMore(
        R"(^(@|-l:|-[lLT]$|-Xlinker|--?specs|src/)|^-Wl,(?!(-rpath(-link)?[,=]|-R|--sysroot=)[^,]*$).*(/|\.\w|,-[lT]))");
    if (!link.filter(readsMore).isEmpty())
        return std::nullopt;
    QStringList folders;
    QStringList names;
    QStringList files;
    for (const QString& word : link) {
        if (word.startsWith("-L"))
            folders << word.mid(2);
        else if (word.startsWith("-l"))
            names << "/lib" + word.mid(2);
        else if (QDir::isAbsolutePath(word) &&
                 word.contains(QRegularExpression(R"(\.(a|o|lib|obj|lds?)$)")))
            files << word;
    }
    QStringList stamps;
    for (const QString& name : names) {
        for (const QString& folder : folders + identity.libraryDirs) {
            // A module keeps only a shared library's name with its version.
            if (const QString shared = QFileInfo(folder + name + ".so").canonicalFilePath();
                !shared.isEmpty())
                stamps << fileNameOf(shared);
            else if (pathExists(folder + name + ".a"))
                files << folder + name + ".a";
        }
    }
    for (const QString& file : files)
        stamps << sha256(readFile(file));
    return stamps;
}

QStringList trustedIncludeDirs(const PackagePlan& plan)
{
    QStringList folders{"ext/torch", "ext/include", "ext/python", "ext/env/include"};
    if (const auto& compiler = plan.toolchain.compiler)
        folders += dialectOf(plan.toolchain).outsideIncludeDirs(*compiler, plan.environment);
    if (plan.toolchain.toolkit)
        folders += plan.toolchain.toolkit->includeDirs;
    return folders;
}

QStringList libraryHeaderDirs(const PackagePlan& plan)
{
    QStringList folders = trustedIncludeDirs(plan);
    if (const auto& toolkit = plan.toolchain.toolkit)
        folders << toolkit->root << QFileInfo(toolkit->root).canonicalFilePath();
    return folders;
}

QStringList flagsForParallelPtxas(const WheelBuild& build)
{
    constexpr int mostUseful = 4;
    const Toolchain& toolchain = build.plan.toolchain;
    const int threads = std::min(build.plan.jobs, mostUseful);
    if (!toolchain.toolkit || toolchain.forWindows || threads < 2 ||
        !build.outputOf({toolchain.toolkit->root + "/bin/ptxas", "--help"})
             .contains("--split-compile "))
        return {};
    return {"-Xptxas=--split-compile=" + QString::number(threads)};
}

} // namespace opwright
