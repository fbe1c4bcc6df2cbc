#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QMap>

namespace opwright {

/// Empty if the file is missing, is larger than `largestRecord` or is not a JSON object.
QJsonObject readJson(const QString& path);

QStringList stringsOf(const QJsonValue& array);
template <typename Items = QStringList, typename Convert = std::identity>
QJsonArray arrayOf(const Items& items, Convert convert = {})
{
    QJsonArray array;
    for (const auto& item : items)
        array << std::invoke(convert, item);
    return array;
}
QMap<QString, QString> pairsOf(const QJsonValue& object);
template <typename Value>
QJsonObject objectOf(const QMap<QString, Value>& map)
{
    QJsonObject object;
    for (const auto& [key, value] : map.asKeyValueRange())
        object[key] = value;
    return object;
}
QJsonValue orNull(const QString& text);

} // namespace opwright
