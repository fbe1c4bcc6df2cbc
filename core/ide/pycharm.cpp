#include "pycharm.h"

#include "core/common/files.h"
#include "core/common/text.h"
#include "core/common/version.h"
#include "core/diagnosis/failure.h"
#include "core/platform/platform.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QXmlStreamReader>
#include <QXmlStreamWriter>

namespace opwright {
namespace {

constexpr QLatin1StringView workingFolder("$ProjectFileDir$");

/// The newest release's first.
QStringList pycharmFolders()
{
    const QString settings =
        platform::isWindows()
            ? QDir::fromNativeSeparators(qEnvironmentVariable("APPDATA"))
            : QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation);
    const auto releaseOf = [](const QString& folder) {
        return versionOf(captured(folder, R"(PyCharm(?:CE)?(\d+\.\d+)$)"));
    };
    QStringList folders = entriesOf(settings + "/JetBrains", "PyCharm*");
    folders.removeIf([&](const QString& folder) { return releaseOf(folder).isNull(); });
    std::stable_sort(folders.begin(), folders.end(), [&](const QString& a, const QString& b) {
        return releaseOf(b) < releaseOf(a);
    });
    return folders;
}

QString firstXmlAttribute(const QString& file, const QString& attribute)
{
    QXmlStreamReader xml(readFile(file));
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

std::optional<IdeInterpreter> listedInterpreter(const QString& table, const QString& wanted)
{
    QXmlStreamReader xml(readFile(table));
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
            found.program = value.replace("$USER_HOME$", QDir::homePath());
        } else if (xml.name() == u"targetEnvironmentConfiguration") {
            found.isRemote = true;
        }
    }
    return std::nullopt;
}

struct UsersTool {
    QString title;
    QString xml;
};

/// PyCharm keeps a whole group in one file, with the tools that the user has added to it or edited.
QList<UsersTool> usersToolsIn(const QString& path, const OwnEntryTest& isOwn)
{
    const QString text = QString::fromUtf8(readFile(path));
    QXmlStreamReader xml(text);
    QList<UsersTool> tools;
    QMap<QString, QString> options;
    QString title;
    qint64 start = 0;
    while (!text.isEmpty() && !xml.atEnd()) {
        xml.readNext();
        const QXmlStreamAttributes attributes = xml.attributes();
        if (xml.isStartElement() && xml.name() == u"tool") {
            start = text.lastIndexOf("<tool", xml.characterOffset() - 1);
            title = attributes.value("name").toString();
            options.clear();
        } else if (xml.isStartElement() && xml.name() == u"option") {
            options[attributes.value("name").toString()] = attributes.value("value").toString();
        } else if (xml.isEndElement() && xml.name() == u"tool" &&
                   (options["WORKING_DIRECTORY"] != workingFolder ||
                    !isOwn({title, options["COMMAND"],
                            QProcess::splitCommand(options["PARAMETERS"])}))) {
            tools << UsersTool{title, text.mid(start, xml.characterOffset() - start)};
        }
    }
    if (xml.hasError())
        throw badInput("ide-file-unreadable",
                       {{"path", path}, {"detail", Text::tr("it is not XML")}});
    return tools;
}

QByteArray toolSetOf(QList<IdeEntry> entries, const QList<UsersTool>& usersTools)
{
    QString rest;
    for (const UsersTool& tool : usersTools) {
        entries.removeIf([&](const IdeEntry& entry) { return entry.title == tool.title; });
        rest += "\n    " + tool.xml;
    }
    QByteArray content;
    QXmlStreamWriter xml(&content);
    xml.setAutoFormatting(true);
    xml.writeStartElement("toolSet");
    xml.writeAttribute("name", "Opwright");
    const auto option = [&](const QString& name, const QString& value) {
        xml.writeEmptyElement("option");
        xml.writeAttribute("name", name);
        xml.writeAttribute("value", value);
    };
    for (const IdeEntry& entry : entries) {
        xml.writeStartElement("tool");
        xml.writeAttribute("name", entry.title);
        for (const char* flag : {"showInMainMenu", "showInProject", "showInSearchPopup",
                                 "useConsole", "synchronizeAfterRun"})
            xml.writeAttribute(flag, "true");
        xml.writeStartElement("exec");
        option("COMMAND", entry.program);
        option("PARAMETERS", '"' + entry.arguments.join("\" \"") + '"');
        option("WORKING_DIRECTORY", workingFolder);
        xml.writeEndElement();
        xml.writeStartElement("filter");
        option("NAME", "Compiler errors");
        option("REGEXP", "$FILE_PATH$:$LINE$:$COLUMN$: error");
        xml.writeEndElement();
        xml.writeEndElement();
    }
    // Ends the opening tag, if no tool has.
    xml.writeCharacters({});
    return content + rest.toUtf8() + "\n</toolSet>\n";
}

} // namespace

std::optional<IdeInterpreter> pycharmInterpreterOf(const QString& project)
{
    const QString name = pycharmInterpreterName(project);
    for (const QString& folder : name.isEmpty() ? QStringList() : pycharmFolders()) {
        if (auto found = listedInterpreter(folder + "/options/jdk.table.xml", name))
            return found;
    }
    return std::nullopt;
}

QList<FileChange> changesForPycharm(const QList<IdeEntry>& entries, const OwnEntryTest& isOwn)
{
    const QStringList folders = pycharmFolders();
    if (!entries.isEmpty() && folders.isEmpty())
        throw Failure(makeFinding("ide-not-found"));
    QList<FileChange> changes;
    // A new release copies the settings of the one before, so removing looks at them all.
    for (const QString& folder : entries.isEmpty() ? folders : folders.mid(0, 1)) {
        const QString path = folder + "/tools/Opwright.xml";
        const QList<UsersTool> usersTools = usersToolsIn(path, isOwn);
        if (!entries.isEmpty() || !usersTools.isEmpty())
            changes.append({path, toolSetOf(entries, usersTools), readFile(path)});
        else if (QFile::exists(path))
            changes.append({path, std::nullopt, readFile(path)});
    }
    return changes;
}

} // namespace opwright
