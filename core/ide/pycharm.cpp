#include "pycharm.h"

#include "chosen_interpreter.h"
#include "core/base/text.h"
#include "core/model/failure.h"
#include "file_changes.h"

#include <QXmlStreamReader>
#include <QXmlStreamWriter>

namespace opwright {
namespace {

constexpr QLatin1StringView workingFolder("$ProjectFileDir$");

struct UsersTool {
    QString title;
    QString xml;
};

/// PyCharm keeps a whole group in one file, with the tools that the user has added to it or edited.
QList<UsersTool> usersToolsIn(const QString& path, const OwnEntryTest& isOwn)
{
    const QString text = QString::fromUtf8(readIdeFile(path));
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
        throw badInput(Cause::IdeFileUnreadable, fact::path(path) + fact::detail(say(Say::NotXml)));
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
        option("NAME", "Errors and warnings");
        option("REGEXP", "$FILE_PATH$:$LINE$:$COLUMN$: ");
        xml.writeEndElement();
        xml.writeEndElement();
    }
    // Ends the opening tag, if no tool has.
    xml.writeCharacters({});
    return content + rest.toUtf8() + "\n</toolSet>\n";
}

} // namespace

QList<FileChange> changesForPycharm(const QList<IdeEntry>& entries, const OwnEntryTest& isOwn,
                                    const Host& host)
{
    const QStringList folders = pycharmFolders(host);
    if (!entries.isEmpty() && folders.isEmpty())
        throw Failure(Cause::IdeNotFound);
    QList<FileChange> changes;
    QStringList products;
    for (const QString& folder : folders) {
        // A new release copies the settings of the one before, so removing looks at them all.
        const QString product = captured(folder, "/(PyCharm|IntelliJ|Idea)[^/]*$");
        if (!entries.isEmpty() && products.contains(product))
            continue;
        products << product;
        const QString path = folder + "/tools/Opwright.xml";
        const QList<UsersTool> usersTools = usersToolsIn(path, isOwn);
        if (!entries.isEmpty() || !usersTools.isEmpty())
            changes.append({path, toolSetOf(entries, usersTools), readFile(path)});
        else if (pathExists(path))
            changes.append({path, std::nullopt, readFile(path)});
    }
    return changes;
}

} // namespace opwright
