#include "stored_file.h"

#include "core/base/files.h"
#include "core/model/failure.h"

#include <QJsonDocument>

namespace opwright {

QJsonObject parseStored(const QByteArray& content, int format, const QString& name)
{
    QJsonObject json = QJsonDocument::fromJson(content).object();
    const int found = json.value("format").toInt();
    if (found < 1)
        throw badInput(Cause::StoredFileUnreadable, fact::path(name));
    if (found > format)
        throw badInput(Cause::StoredFileUnreadableNewer, fact::path(name));
    return json;
}

QJsonObject readStored(const QString& path, int format)
{
    return pathExists(path) ? parseStored(readFileUpTo(path, largestRecord), format, path)
                            : QJsonObject();
}

void writeStored(const QString& path, int format, QJsonObject content)
{
    content["format"] = format;
    writeFile(path, QJsonDocument(content).toJson());
}

} // namespace opwright
