#include "json_values.h"

#include "files.h"

#include <QJsonDocument>

namespace opwright {

QJsonObject readJson(const QString& path)
{
    return QJsonDocument::fromJson(readFileUpTo(path, largestRecord)).object();
}

QStringList stringsOf(const QJsonValue& array)
{
    return array.toVariant().toStringList();
}

QMap<QString, QString> pairsOf(const QJsonValue& object)
{
    QMap<QString, QString> pairs;
    for (const QString& key : object.toObject().keys())
        pairs[key] = object[key].toString();
    return pairs;
}

QJsonValue orNull(const QString& text)
{
    return text.isEmpty() ? QJsonValue() : QJsonValue(text);
}

} // namespace opwright
