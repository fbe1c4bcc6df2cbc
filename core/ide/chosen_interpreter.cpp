#include "chosen_interpreter.h"

#include "core/base/text.h"
#include "core/formats/relaxed_json.h"
#include "core/projects/project_files.h"
#include "file_changes.h"

#include <QDir>
#include <QXmlStreamReader>

namespace opwright {
namespace {

Failure unreadableIdeFile(const QString& file, const Phrase& detail, int line = 0)
{
    return badInput(Cause::IdeFileUnreadableInterpreter,
                    fact::path(file) + fact::detail(detail) +
                        fact::line(line > 0 ? line : Phrase()));
}

/// The values of these attributes, for each element that has the first of them.
QList<QStringList> xmlAttributes(const QString& file, const QStringList& names)
{
    QXmlStreamReader xml(readIdeFile(file, Cause::IdeFileUnreadableInterpreter));
    QList<QStringList> found;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement &&
            xml.attributes().hasAttribute(names.first()))
            found << mapped(names, [&](const QString& name) {
                return xml.attributes().value(name).toString();
            });
    }
    if (xml.hasError() && pathExists(file))
        throw unreadableIdeFile(file, say(Say::NotXml), static_cast<int>(xml.lineNumber()));
    return found;
}

/// The files of those that the project lists, the one for its own folder first.
QStringList modulesOf(const QString& project)
{
    const QString list = project + "/.idea/modules.xml";
    if (!pathExists(list))
        return entriesOf(project + "/.idea", "*.iml");
    QStringList files = mapped(xmlAttributes(list, {"filepath"}), [&](const QStringList& module) {
        return QDir::cleanPath(QString(module.first()).replace("$PROJECT_DIR$", project));
    });
    std::stable_partition(files.begin(), files.end(), [&](const QString& file) {
        const QString folder =
            parentOf(file).endsWith("/.idea") ? parentOf(parentOf(file)) : parentOf(file);
        return std::ranges::any_of(xmlAttributes(file, {"url"}), [&](const QStringList& root) {
            return QDir::cleanPath(
                       QString(root.first()).remove("file://").replace("$MODULE_DIR$", folder)) ==
                   project;
        });
    });
    return files;
}

/// A module's own choice overrides the project's. In IDEA, either can be a Java.
QString pycharmInterpreterName(const QString& project)
{
    QList<QStringList> named;
    for (const QString& module : modulesOf(project).mid(0, 1))
        named = xmlAttributes(module, {"jdkName", "jdkType"}) +
                xmlAttributes(module, {"sdkName", "sdkType"});
    named += xmlAttributes(project + "/.idea/misc.xml", {"project-jdk-name", "project-jdk-type"});
    named.removeIf(
        [](const QStringList& sdk) { return !sdk[1].isEmpty() && sdk[1] != "Python SDK"; });
    return named.value(0).value(0);
}

/// Empty if the file names none. `section` is the key that holds its settings, if one does.
QString vscodeSettingIn(const QString& file, const QString& section = {})
{
    readIdeFile(file, Cause::IdeFileUnreadableInterpreter);
    const RelaxedJson json = parseRelaxedJson(readText(file));
    if (!json.problem.isEmpty() && !json.problem.is(Say::EmptyFile))
        throw unreadableIdeFile(file, json.problem, json.line);
    const QJsonObject settings = section.isEmpty() ? json.object : json.object[section].toObject();
    return settings["python.defaultInterpreterPath"].toString(
        settings["python.pythonPath"].toString());
}

QString withVscodeVariables(const QString& setting, const QString& file, const QString& project,
                            const Host& host)
{
    const QString name = fileNameOf(project);
    const QMap<QString, QString> known{{"userHome", host.home},
                                       {"workspaceFolder", project},
                                       {"workspaceFolder:" + name, project},
                                       {"workspaceRoot", project},
                                       {"cwd", project},
                                       {"workspaceFolderBasename", name},
                                       {"pathSeparator", "/"},
                                       {"/", "/"}};
    static const QRegularExpression variable(R"(\$\{(?:env[:.](\w+)|([^}]*+))\})");
    return replaced(setting, variable, [&](const QRegularExpressionMatch& match) {
        QString value = match.hasCaptured(1) ? host.variable(match.captured(1))
                                             : known.value(match.captured(2));
        if (value.isEmpty())
            throw unreadableIdeFile(file, say(Say::VariableUnknown, match.captured()));
        return value;
    });
}

std::optional<IdeInterpreter> listedInterpreter(const QString& table, const QString& wanted,
                                                const Host& host)
{
    QXmlStreamReader xml(readSettingsFile(table));
    IdeInterpreter found{"PyCharm"};
    QString name;
    while (!xml.atEnd()) {
        xml.readNext();
        if (xml.isEndElement() && xml.name() == u"jdk") {
            if (std::exchange(name, {}) == wanted && !found.program.isEmpty())
                return found;
            found = {"PyCharm"};
        }
        if (!xml.isStartElement())
            continue;
        QString value = xml.attributes().value("value").toString();
        if (xml.name() == u"name") {
            name = value;
        } else if (xml.name() == u"homePath") {
            found.isRemote |= !captured(value, R"(^([\w-]{2,}:|\\\\|//wsl))").isEmpty();
            found.program = value.replace("$USER_HOME$", host.home);
        } else if (xml.name() == u"targetEnvironmentConfiguration") {
            found.isRemote = true;
        }
    }
    return std::nullopt;
}

} // namespace

QStringList pycharmFolders(const Host& host)
{
    const auto releaseOf = [](const QString& folder) {
        return versionOf(captured(folder, R"(/(?:PyCharm(?:CE)?|IntelliJIdea|IdeaIC)(\d+\.\d+)$)"));
    };
    QStringList folders = entriesOf(host.places.settings + "/JetBrains");
    folders.removeIf([&](const QString& folder) { return releaseOf(folder).isNull(); });
    std::ranges::stable_sort(folders, std::greater(), releaseOf);
    return folders;
}

std::optional<IdeInterpreter> pycharmInterpreterOf(const QString& project, const Host& host)
{
    const QString name = pycharmInterpreterName(project);
    if (name.isEmpty())
        return std::nullopt;
    for (const QString& folder : pycharmFolders(host)) {
        if (auto found = listedInterpreter(folder + "/options/jdk.table.xml", name, host)) {
            found->program.replace("$PROJECT_DIR$", project);
            return found;
        }
    }
    return IdeInterpreter{.ide = "PyCharm", .unknownName = name};
}

std::optional<IdeInterpreter> vscodeInterpreterOf(const QString& project, const Host& host)
{
    QString file = project + "/.vscode/settings.json";
    QString setting = vscodeSettingIn(file);
    if (const QStringList workspaces = entriesOf(project, "*.code-workspace");
        setting.isEmpty() && workspaces.size() == 1) {
        file = workspaces.first();
        setting = vscodeSettingIn(file, "settings");
    }
    // The default, "python", says nothing about the project.
    if (setting.isEmpty() || setting == "python")
        return std::nullopt;
    const QString path =
        QDir::fromNativeSeparators(withVscodeVariables(setting, file, project, host));
    QString program = absolutePath(path.startsWith('~') ? path : QDir(project).filePath(path));
    if (!path.contains('/') && !pathExists(program) && !host.findProgram(path).isEmpty())
        program = host.findProgram(path);
    return IdeInterpreter{"VS Code", program};
}

} // namespace opwright
