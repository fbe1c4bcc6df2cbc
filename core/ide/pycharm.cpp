#include "pycharm.h"

#include "core/common/files.h"
#include "core/common/text.h"
#include "core/common/version.h"
#include "core/diagnosis/failure.h"
#include "core/platform/platform.h"

#include <QDir>
#include <QStandardPaths>
#include <QXmlStreamReader>
#include <QXmlStreamWriter>

namespace opwright {
namespace {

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

QByteArray toolSetOf(const QList<IdeEntry>& entries)
{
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
        option("WORKING_DIRECTORY", "$ProjectFileDir$");
        xml.writeEndElement();
        xml.writeStartElement("filter");
        option("NAME", "Compiler errors");
        option("REGEXP", "$FILE_PATH$:$LINE$:$COLUMN$: error");
        xml.writeEndElement();
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return content;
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

QList<FileChange> changesForPycharm(const QList<IdeEntry>& entries)
{
    const QStringList folders = pycharmFolders();
    const QString file = "/tools/Opwright.xml";
    if (!entries.isEmpty()) {
        if (folders.isEmpty())
            throw Failure(makeFinding("ide-not-found"));
        return {{folders.first() + file, toolSetOf(entries)}};
    }
    // A new release copies the settings of the one before.
    QList<FileChange> changes;
    for (const QString& folder : folders) {
        if (QFile::exists(folder + file))
            changes.append({folder + file});
    }
    return changes;
}

} // namespace opwright
