#include "node_messages.h"

#include "core/base/json_values.h"

#include <QJsonDocument>

namespace opwright::node_messages {

constexpr QByteArrayView messageMark("opwright-node ");

QByteArray lineOf(const QJsonObject& message)
{
    return messageMark.toByteArray() +
           QJsonDocument(message).toJson(QJsonDocument::Compact).toBase64() + '\n';
}

std::optional<QJsonObject> messageIn(const QByteArray& line)
{
    const qsizetype start = line.indexOf(messageMark);
    if (start < 0)
        return std::nullopt;
    return QJsonDocument::fromJson(QByteArray::fromBase64(line.mid(start + messageMark.size())))
        .object();
}

QJsonObject jsonOf(const Command& run)
{
    QJsonObject variables;
    for (const QString& name : run.environment.keys())
        variables[name] = run.environment.value(name);
    return {{"program", run.program},
            {"arguments", arrayOf(run.arguments)},
            {"variables", variables},
            {"directory", run.directory}};
}

QJsonObject jsonOf(const ProcessResult& result)
{
    return {
        {"end", static_cast<int>(result.end)}, {"code", result.code}, {"output", result.output}};
}

QJsonObject jsonOf(const MemoryLook& look)
{
    QJsonObject used;
    for (const auto& [number, bytes] : look.used.asKeyValueRange())
        used[QString::number(number)] = bytes;
    return {{"free", look.free}, {"used", used}};
}

Command commandIn(const QJsonObject& json)
{
    Variables variables;
    variables.insert(pairsOf(json["variables"]));
    return {json["program"].toString(), stringsOf(json["arguments"]), variables,
            json["directory"].toString()};
}

ProcessResult resultIn(const QJsonObject& json)
{
    return {static_cast<ProcessResult::End>(json["end"].toInt()), json["code"].toInt(),
            json["output"].toString()};
}

MemoryLook lookIn(const QJsonObject& json)
{
    MemoryLook look{json["free"].toInteger()};
    const QJsonObject used = json["used"].toObject();
    for (const QString& number : used.keys())
        look.used[number.toInt()] = used[number].toInteger();
    return look;
}

} // namespace opwright::node_messages
