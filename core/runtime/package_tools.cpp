#include "package_tools.h"

#include "core/base/files.h"

namespace opwright {

QStringList pipInstaller(const Machine& machine, const Environment& environment)
{
    if (environment.packages.contains("pip") || machine.uv.isEmpty())
        return {environment.python, "-m", "pip", "install"};
    return {machine.uv, "pip", "install", "--python", environment.python};
}

QStringList condaInstaller(const Machine& machine, const Environment& environment)
{
    if (!environment.isConda || machine.conda.isEmpty())
        return {};
    // Frozen, so that conda does not take the chance to replace torch.
    return {
        machine.conda,         "install", "--prefix",   environment.prefix, "--freeze-installed",
        "--override-channels", "-c",      "conda-forge"};
}

QStringList condaCreator(const Machine& machine)
{
    if (machine.conda.isEmpty())
        return {};
    return {machine.conda, "create", "--override-channels", "-c", "conda-forge"};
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
                   const Context& context)
{
    const QStringList words = pipInstaller(machine, environment);
    Command command{words.first(), words.mid(1), context.cleanVariables(), scratch.path()};
    if (command.program == environment.python) {
        // --no-user overrides a "user = true" in pip's settings.
        command.arguments +=
            QStringList{"--no-user", "--progress-bar", "off", "--no-warn-script-location"};
    } else if (const QString index = command.environment.value("PIP_INDEX_URL");
               !index.isEmpty() && !command.environment.contains("UV_DEFAULT_INDEX")) {
        command.environment.insert("UV_INDEX_URL", index);
    }
    command.arguments += arguments;
    return command;
}

QStringList torchConstraint(const Environment& environment, const ScratchFolder& scratch)
{
    const QString torch = environment.packages.value("torch");
    writeFile(scratch.path("keep.txt"),
              torch.isEmpty() ? QByteArray() : "torch==" + torch.toUtf8());
    return {"--constraint", "keep.txt"};
}

Variables withoutPipSettings(Variables variables)
{
    for (const QString& name : variables.keys()) {
        if (name.startsWith("PIP_"))
            variables.remove(name);
    }
    // pip knows it only by Python's own spelling.
    variables.insert("PIP_CONFIG_FILE", platform::isWindows() ? "nul" : "/dev/null");
    variables.insert("PIP_DISABLE_PIP_VERSION_CHECK", "1");
    return variables;
}

} // namespace opwright
