#include "own_python.h"

#include "core/base/text.h"
#include "core/discovery/locators.h"
#include "core/formats/document.h"
#include "core/formats/tables.h"
#include "core/formats/tar_bz2.h"
#include "core/python/python_task.h"
#include "core/store/own_tools.h"

#include <QSysInfo>

namespace opwright {
namespace {

/// It would leave its packages there, and a note of the new folder for conda.
void keepMambaOutOfHome(const QString& folder, Host& host)
{
    makeFolder(folder);
    for (const auto& [name, file] : {std::pair("CONDARC", "/.condarc"), {"NETRC", "/.netrc"}}) {
        if (!host.variables.contains(name) && pathExists(host.home + file))
            host.variables.insert(name, host.home + file);
    }
    for (const char* name : {"HOME", "USERPROFILE", "MAMBA_ROOT_PREFIX"})
        host.variables.insert(name, QDir::toNativeSeparators(folder));
    host.variables.insert("CONDA_PKGS_DIRS", QDir::toNativeSeparators(folder + "/pkgs"));
}

ProcessResult tryOwnPython(const QString& folder, const Context& context)
{
    Command python = context.commandFor(pythonInPrefix(folder), 120);
    python.arguments = QStringList{"-I", "-c", "import ensurepip, ssl, venv"};
    return runProgram(python, context.cancel);
}

} // namespace

QString condaForgeAddress(const Host& host)
{
    const QVariantMap settings =
        parseYaml(readText(host.variable("CONDARC", host.home + "/.condarc"))).root.toMap();
    const QStringList bases{settings["custom_channels"].toMap()["conda-forge"].toString(),
                            host.variable("CONDA_CHANNEL_ALIAS"),
                            settings["channel_alias"].toString(),
                            toolchainTable("micromamba")["channels"].toString()};
    return nonEmpty(bases).first().remove(QRegularExpression("/+$")) + "/conda-forge";
}

QString fetchMicromamba(const ScratchFolder& scratch, DownloadMeter& meter, JobContext& context)
{
    const QJsonValue table = toolchainTable("micromamba");
    const QString system = platform::isWindows()                           ? "win-64"
                           : QSysInfo::currentCpuArchitecture() == "arm64" ? "linux-aarch64"
                                                                           : "linux-64";
    const QString name = table["file"].toString();
    const QString channel = condaForgeAddress(context);
    const QString address = channel + '/' + system + '/' + name;
    const QString archive = scratch.path("micromamba/" + name);
    makeFolder(parentOf(archive));
    meter.watch({parentOf(archive)});
    context.log(say(Say::Downloading, withoutCredentials(address)));
    const std::optional<QString> problem = platform::download(address, archive, context);
    if (!problem)
        throw Failure(Cause::CommandNotFoundDownloader);
    if (!problem->isEmpty())
        throw Failure(Cause::IndexUnreachablePython, fact::detail(context.hidingSecrets(*problem)));
    if (sha256OfFile(archive) != table["sha256"][system].toString())
        throw Failure(Cause::DownloadDamagedPython,
                      fact::index(withoutCredentials(channel)) + fact::name(name));

    QString program = scratch.path(platform::programFile("micromamba/micromamba"));
    writeFile(program,
              fileInTarBz2(readFile(archive), platform::isWindows() ? "Library/bin/micromamba.exe"
                                                                    : "bin/micromamba"));
    QFile::setPermissions(program, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    keepMambaOutOfHome(scratch.path("mamba"), context);
    Command trial = context.commandFor(program, 120);
    trial.arguments << "--version";
    if (const ProcessResult outcome = runProgram(trial, context.cancel); !outcome.succeeded())
        throw Failure(Cause::FixFailedMicromamba,
                      fact::detail(endingOf(outcome)) + fact::windows(platform::isWindows()));
    return program;
}

void fillOwnPython(const QString& version, const Context& context,
                   const std::function<void(const QString& folder)>& create)
{
    const QString folder = context.pythonsFolder() + "/python-" + version;
    const auto fill = [&] {
        create(folder);
        if (const ProcessResult outcome = tryOwnPython(folder, context); !outcome.succeeded())
            throw Failure(Cause::FixFailed, fact::detail(endingOf(outcome)));
        // Environments share it, so nothing must be installed into it.
        writeFile(parentOf(platform::sitePackagesInPrefix(folder, version).first()) +
                      "/EXTERNALLY-MANAGED",
                  "[externally-managed]\nError=Opwright makes environments from this Python. "
                  "Install into one of those.\n");
    };
    fillOwnTool(folder, context.cancel, fill,
                [&] { return tryOwnPython(folder, context).succeeded(); });
}

} // namespace opwright
