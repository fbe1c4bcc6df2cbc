#include "stored_file.h"

#include "core/diagnosis/failure.h"
#include "files.h"

#include <QFile>
#include <QJsonDocument>

namespace opwright {

QJsonObject parseStored(const QByteArray& content, int format, const QString& name)
{
    QJsonObject json = QJsonDocument::fromJson(content).object();
    const int found = json.value("format").toInt();
    if (found < 1)
        throw badInput("stored-file-unreadable", {{"path", name}});
    if (found > format)
        throw badInput("stored-file-unreadable/newer", {{"path", name}});
    return json;
}

QJsonObject readStored(const QString& path, int format)
{
    return QFile::exists(path) ? parseStored(readFile(path), format, path) : QJsonObject();
}

void writeStored(const QString& path, int format, QJsonObject content)
{
    content["format"] = format;
    writeFile(path, QJsonDocument(content).toJson());
}

} // namespace opwright
