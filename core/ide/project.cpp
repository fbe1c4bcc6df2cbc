#include "project.h"

#include "core/common/files.h"
#include "core/common/text.h"
#include "core/config/config_ops.h"
#include "core/diagnosis/failure.h"
#include "core/discovery/interpreters.h"
#include "core/platform/platform.h"
#include "pycharm.h"
#include "vscode.h"

#include <QFileInfo>

namespace opwright {
namespace {

/// Without its scheme and its host, WSL distribution, Compose service or image and tag.
QString pathOnRemote(QString address)
{
    return captured(address.replace('\\', '/'),
                    R"(^(?:docker(?:-compose)?://.*:[^/]*|[\w-]+://[^/]*|//wsl[^/]*/[^/]*)?(/.*))");
}

QString projectInterpreter(const QString& project, Findings& findings)
{
    for (const auto& chosen : {pycharmInterpreterOf(project), vscodeInterpreterOf(project)}) {
        if (!chosen)
            continue;
        Facts facts{{"ide", chosen->ide}, {"path", chosen->program}};
        if (chosen->isRemote) {
            facts["there"] = pathOnRemote(chosen->program);
            throw badInput("interpreter-is-remote", facts);
        }
        if (QFileInfo::exists(chosen->program))
            return chosen->program;
        findings << makeFinding("ide-interpreter-missing", facts);
    }
    return pythonOfProject(project);
}

/// Every venv's interpreter links to the same program, so it is their folders that are compared.
Findings comparedWithPath(const QString& python)
{
    const auto environmentOf = [](const QString& path) {
        return QFileInfo(QFileInfo(path).isDir() ? path : platform::prefixOfPython(path))
            .canonicalFilePath();
    };
    QString onPath = findProgram("python");
    if (onPath.isEmpty())
        onPath = findProgram("python3");
    if (onPath.isEmpty() || environmentOf(onPath) == environmentOf(python))
        return {};
    return {makeFinding("project-python-differs", {{"python", python}, {"other", onPath}})};
}

bool configLoadsOps(const QString& path)
{
    try {
        return !opsOfConfig(path).isEmpty();
    } catch (const Failure&) {
        return false;
    }
}

QStringList configsInProject(const QString& project)
{
    QStringList configs;
    for (const char* folder : {"", "/config", "/configs"})
        configs += entriesOf(project + folder);
    configs.removeIf([](const QString& path) {
        return captured(path, R"((?i)/(ds[_-]|[^/]*(?:deepspeed|zero))[^/]*\.(?:json|ya?ml)$)")
                   .isEmpty() ||
               !configLoadsOps(path);
    });
    return configs;
}

} // namespace

void requireProject(const QString& project)
{
    if (!QFileInfo(absolutePath(project)).isDir())
        throw badInput("project-not-found", {{"path", project}});
}

Findings chooseForProject(Choices& choices, const QString& project, bool withConfig)
{
    requireProject(project);
    const QString folder = absolutePath(project);
    Findings findings;
    choices.python = projectInterpreter(folder, findings);
    findings += comparedWithPath(choices.python);
    const QStringList configs =
        withConfig && choices.ops.isEmpty() ? configsInProject(folder) : QStringList();
    if (configs.size() == 1) {
        choices.config = configs.first();
        choices.ops = {configuredOpsName};
        findings << makeFinding("project-config", {{"path", choices.config}});
    } else if (configs.size() > 1) {
        findings << makeFinding("project-config/several", {{"found", configs.join(", ")}});
    }
    return findings;
}

} // namespace opwright
