#include "core/base/files.h"
#include "core/base/text.h"
#include "core/runtime/tables.h"
#include "core/toolchain/dialect.h"
#include "units.h"

#include <QDir>

namespace opwright {
namespace {

QString askVersion(const QString& program, const Workshop& workshop)
{
    const Command version{program, {"--version"}, workshop.variables, {}, 60};
    return runProgram(version, workshop.context.cancel).output;
}

QStringList valuesOf(const QStringList& names, const Workshop& workshop)
{
    return mapped(names, [&](const QString& name) { return workshop.variables.value(name); });
}

QString stampOfTrees(const QStringList& folders)
{
    QStringList stamps;
    for (const QString& folder : folders) {
        for (const QFileInfo& file :
             QDir::isAbsolutePath(folder) ? entriesBelow(folder) : QFileInfoList())
            stamps << file.filePath() + QString(" %1 %2")
                                            .arg(file.size())
                                            .arg(file.lastModified().toMSecsSinceEpoch());
    }
    stamps.sort();
    return hashOf(stamps);
}

void addSearchPaths(const QString& compiler, const Workshop& workshop, BuildIdentity& identity)
{
    const auto ask = [&](const QStringList& arguments) {
        Command command{compiler, arguments, workshop.variables, workshop.folder, 60};
        command.environment.insert("LC_ALL", "C");
        return runProgram(command, workshop.context.cancel).output;
    };
    const QString listing = captured(ask({"-E", "-v", "-x", "c++", QProcess::nullDevice()}),
                                     R"(^#include <\.\.\.> search starts here:\n((?: .*\n)*))");
    for (const QString& line : listing.split('\n', Qt::SkipEmptyParts))
        identity.includeDirs << QDir::cleanPath(line.mid(1));
    identity.libraryDirs =
        workshop.variables.value("LIBRARY_PATH").split(':', Qt::SkipEmptyParts) +
        captured(ask({"-print-search-dirs"}), "^libraries: =(.*)").split(':', Qt::SkipEmptyParts);
}

} // namespace

BuildIdentity identityOf(const Workshop& workshop)
{
    const Environment& environment = workshop.plan.environment;
    const Toolchain& toolchain = workshop.plan.toolchain;
    const TorchBuild torch = environment.torch.value_or(TorchBuild());
    const Machine& machine = workshop.plan.machine;
    QStringList cxx{machine.system.name, machine.system.glibc.toString()};
    const Dialect::Traits& traits = dialectOf(toolchain).traits;
    cxx += valuesOf(traits.steeringVariables, workshop);
    // Where the compiler does not say which headers it has read, all that it could read count.
    if (!traits.listsHeaders)
        cxx << stampOfTrees(trustedIncludeDirs(workshop.plan));
    // The portable one is pinned by its hash, and searches only where its flags say.
    const bool isFound = toolchain.compiler && !toolchain.isPortable();
    if (toolchain.isPortable())
        cxx << portableTable("system")["sha256"].toString();
    if (isFound)
        cxx << askVersion(toolchain.compiler->path, workshop)
            << sha256(readFile(toolchain.compiler->path));

    QStringList cuda = valuesOf({"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}, workshop);
    if (toolchain.toolkit) {
        cxx << toolchain.toolkit->version.toString();
        cuda << askVersion(toolchain.toolkit->nvcc(), workshop);
    }
    BuildIdentity identity{
        hashOf(cxx), hashOf({environment.version.toString(), environment.abi}),
        hashOf({torch.version, torch.cuda, torch.commit, torch.cxx11Abi ? "cxx11" : "pre-cxx11"}),
        hashOf(cuda), hashOf(platform::processorFeatures() << platform::processorModel())};
    if (isFound && traits.listsHeaders)
        addSearchPaths(toolchain.compiler->path, workshop, identity);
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
            // Of a shared library, a module keeps only the name with its version.
            if (const QString shared = QFileInfo(folder + name + ".so").canonicalFilePath();
                !shared.isEmpty())
                stamps << QFileInfo(shared).fileName();
            else if (QFileInfo::exists(folder + name + ".a"))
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

} // namespace opwright
