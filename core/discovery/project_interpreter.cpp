#include "project_interpreter.h"

#include "core/base/text.h"
#include "core/ide/chosen_interpreter.h"
#include "core/model/failure.h"
#include "core/projects/project_folders.h"
#include "locators.h"

namespace opwright {
namespace {

/// Without its scheme and its host, WSL distribution, Compose service or image and tag.
QString pathOnRemote(QString address)
{
    return captured(address.replace('\\', '/'),
                    R"(^(?:docker(?:-compose)?://.*:[^/]*|[\w-]+://[^/]*|//wsl[^/]*/[^/]*)?(/.*))");
}

/// Every venv's interpreter links to the same program, so it is their folders that are compared.
Findings comparedWithPath(const QString& python, const Host& host)
{
    const auto environmentOf = [](const QString& path) {
        return QFileInfo(QFileInfo(path).isDir() ? path : platform::prefixOfPython(path))
            .canonicalFilePath();
    };
    QString onPath = host.findProgram("python");
    if (onPath.isEmpty())
        onPath = host.findProgram("python3");
    if (onPath.isEmpty() || environmentOf(onPath) == environmentOf(python))
        return {};
    return {makeFinding(Cause::ProjectPythonDiffers, fact::python(python) + fact::other(onPath))};
}

QString pythonOfProject(const QString& project, const Host& host)
{
    for (const QString& prefix : environmentsOfLock(project, host)) {
        if (QString python = pythonInPrefix(prefix); !python.isEmpty())
            return python;
    }
    const auto candidates = locateInterpreters(absolutePath(project), host);
    const QStringList own =
        mapped(filtered(candidates, std::not_fn(&Candidate::mayRun)), &Candidate::program);
    if (own.isEmpty())
        throw badInput(Cause::ProjectEnvironmentUnclearNone, fact::path(project));
    if (own.size() > 1)
        throw badInput(Cause::ProjectEnvironmentUnclear, fact::path(project) + fact::found(own));
    return own.first();
}

QString chosenInterpreter(const QString& project, Findings& findings, const Host& host)
{
    for (const auto find : {pycharmInterpreterOf, vscodeInterpreterOf}) {
        const auto chosen = find(project, host);
        if (!chosen)
            continue;
        if (!chosen->unknownName.isEmpty()) {
            findings << makeFinding(Cause::IdeInterpreterMissingName,
                                    fact::ide(chosen->ide) + fact::name(chosen->unknownName));
            continue;
        }
        const auto facts = fact::ide(chosen->ide) + fact::path(chosen->program);
        if (chosen->isRemote)
            throw badInput(Cause::InterpreterIsRemote,
                           facts + fact::there(pathOnRemote(chosen->program)));
        if (pathExists(chosen->program))
            return chosen->program;
        findings << makeFinding(Cause::IdeInterpreterMissing, facts);
    }
    return pythonOfProject(project, host);
}

} // namespace

QString interpreterOfProject(const QString& project, Findings& findings, const Host& host)
{
    QString python = chosenInterpreter(project, findings, host);
    // `uv run` and its like need no activating.
    if (!mapped(environmentsOfLock(project, host), pythonInPrefix).contains(python))
        findings += comparedWithPath(python, host);
    return python;
}

QString interpreterMeant(const QString& target, const QString& project, const Host& host)
{
    // PyCharm hands over only the folder, and one such as /usr/bin has several.
    std::optional<IdeInterpreter> named;
    if (QFileInfo(target).isDir())
        failureOf([&] { named = pycharmInterpreterOf(project, host); });
    return named && !named->program.isEmpty() && parentOf(named->program) == absolutePath(target)
               ? named->program
               : target;
}

QString activatedInterpreter(const Host& host, bool orBase)
{
    const bool hasConda = orBase || host.variable("CONDA_DEFAULT_ENV") != "base";
    const QString venv = host.variable("VIRTUAL_ENV");
    const QString prefix = venv.isEmpty() && hasConda ? host.variable("CONDA_PREFIX") : venv;
    // An environment that has been deleted is named, and not passed over.
    const QString python = pythonInPrefix(prefix);
    return python.isEmpty() ? prefix : python;
}

} // namespace opwright
