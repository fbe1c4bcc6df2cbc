#include "package_tools.h"

#include "installer_settings.h"

namespace opwright {

QStringList pipInstaller(const Machine& machine, const Environment& environment)
{
    if (!environment.hasPip() && !machine.programs.uv.isEmpty())
        return {machine.programs.uv, "pip", "install", "--python", environment.python};
    if (!environment.hasPip() && !environment.installer.bundledPip.isEmpty())
        return {environment.python, environment.installer.bundledPip + "/pip", "install"};
    return {environment.python, "-m", "pip", "install"};
}

QStringList condaInstaller(const Machine& machine, const Environment& environment)
{
    if (!environment.installer.isConda || machine.programs.conda.isEmpty())
        return {};
    // Frozen, so that conda does not take the chance to replace torch.
    return {
        machine.programs.conda, "install", "--prefix",   environment.prefix, "--freeze-installed",
        "--override-channels",  "-c",      "conda-forge"};
}

QStringList condaCreator(const Machine& machine)
{
    if (machine.programs.conda.isEmpty())
        return {};
    return {machine.programs.conda, "create", "--override-channels", "-c", "conda-forge"};
}

QStringList systemInstaller(const QString& packageManager, bool isAdministrator)
{
    if (packageManager.isEmpty())
        return {};
    const QStringList words{packageManager, packageManager == "pacman" ? "-S" : "install"};
    return isAdministrator ? words : QStringList{"sudo"} + words;
}

Command pipCommand(const Machine& machine, const Environment& environment,
                   const QStringList& arguments, const ScratchFolder& scratch,
                   const Context& context, const Indexes& ofProject)
{
    const InstallerSettings settings(environment, context, ofProject);
    // pip would take a public namesake's higher version where uv keeps to the first index.
    const QStringList words =
        settings.firstIndexWins() && !machine.programs.uv.isEmpty()
            ? QStringList{machine.programs.uv, "pip", "install", "--python", environment.python}
            : pipInstaller(machine, environment);
    Command command{words.first(), words.mid(1), settings.variables(), scratch.path()};
    if (command.program == environment.python) {
        // --no-user overrides a "user = true" in pip's settings. An empty variable overrides
        // nothing.
        command.arguments +=
            QStringList{"--no-user", "--progress-bar", "off", "--no-warn-script-location"};
        for (const QString name : {"target", "prefix"}) {
            if (settings.diversions().contains(name))
                command.arguments << "--" + name + '=';
        }
        if (settings.diversions().contains("root"))
            command.arguments << "--root" << environment.prefix.section('/', 0, 0) + '/';
    }
    command.arguments += arguments;
    return command;
}

QStringList constraintArguments(const QStringList& lines, const Environment& environment,
                                const ScratchFolder& scratch, const Context& context)
{
    writeFile(scratch.path("keep.txt"), lines.join('\n').toUtf8());
    return concatenated(InstallerSettings(environment, context).constraintFiles() << "keep.txt",
                        [](const QString& file) {
                            return QStringList{"--constraint", file};
                        });
}

Variables withoutPipSettings(Variables variables)
{
    for (const QString& name : variables.keys()) {
        if ((name.startsWith("PIP_") || name.startsWith("UV_")) &&
            !name.endsWith("_BREAK_SYSTEM_PACKAGES"))
            variables.remove(name);
    }
    // pip knows it only by Python's own spelling.
    variables.insert("PIP_CONFIG_FILE", platform::isWindows() ? "nul" : "/dev/null");
    variables.insert("PIP_DISABLE_PIP_VERSION_CHECK", "1");
    return variables;
}

} // namespace opwright
