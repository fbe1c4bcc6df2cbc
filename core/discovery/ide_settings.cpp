#include "core/base/files.h"
#include "core/base/text.h"
#include "core/runtime/relaxed_json.h"
#include "locators.h"

#include <QDir>
#include <QXmlStreamReader>

namespace opwright {
namespace {

QString firstXmlAttribute(const QString& file, const QString& attribute)
{
    QXmlStreamReader xml(readSettingsFile(file));
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement &&
            xml.attributes().hasAttribute(attribute))
            return xml.attributes().value(attribute).toString();
    }
    return {};
}

/// A module's own choice overrides the project's.
QString pycharmInterpreterName(const QString& project)
{
    for (const QString& module : entriesOf(project + "/.idea", "*.iml")) {
        if (QString name = firstXmlAttribute(module, "jdkName"); !name.isEmpty())
            return name;
    }
    return firstXmlAttribute(project + "/.idea/misc.xml", "project-jdk-name");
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
        return versionOf(captured(folder, R"(PyCharm(?:CE)?(\d+\.\d+)$)"));
    };
    QStringList folders = entriesOf(host.places.settings + "/JetBrains", "PyCharm*");
    folders.removeIf([&](const QString& folder) { return releaseOf(folder).isNull(); });
    std::stable_sort(folders.begin(), folders.end(), [&](const QString& a, const QString& b) {
        return releaseOf(b) < releaseOf(a);
    });
    return folders;
}

std::optional<IdeInterpreter> pycharmInterpreterOf(const QString& project, const Host& host)
{
    const QString name = pycharmInterpreterName(project);
    for (const QString& folder : name.isEmpty() ? QStringList() : pycharmFolders(host)) {
        if (auto found = listedInterpreter(folder + "/options/jdk.table.xml", name, host))
            return found;
    }
    return std::nullopt;
}

std::optional<IdeInterpreter> vscodeInterpreterOf(const QString& project, const Host& host)
{
    const QJsonObject settings =
        parseRelaxedJson(readText(project + "/.vscode/settings.json")).object;
    QString path = settings["python.defaultInterpreterPath"].toString(
        settings["python.pythonPath"].toString());
    const QString original = path;
    for (const auto& match : QRegularExpression(R"(\$\{env:(\w+)\})").globalMatch(original))
        path.replace(match.captured(), host.variable(match.captured(1)));
    path.replace("${userHome}", host.home).replace("${workspaceFolder}", project);
    // The default, "python", says nothing about the project.
    if (path.isEmpty() || path == "python")
        return std::nullopt;
    return IdeInterpreter{"VS Code",
                          absolutePath(path.startsWith('~') ? path : QDir(project).filePath(path))};
}

} // namespace opwright
