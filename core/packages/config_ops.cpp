#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/model/failure.h"
#include "packages.h"

#include <optional>

namespace opwright {
namespace {

/// The setting that meets the condition, as written; empty if it is met by a key's absence.
std::optional<QString> witnessOf(const QJsonObject& condition, const Settings& settings)
{
    for (const QString& key : condition.keys()) {
        const QRegularExpression pattern(
            QRegularExpression::anchoredPattern(condition[key].toString()));
        if (pattern.match(settings[key].value).hasMatch())
            return settings[key].written;
    }
    return std::nullopt;
}

} // namespace

QList<ConfiguredOp> opsOfConfig(const QString& path, const Package& package)
{
    const QJsonObject& data = package.configRules;
    const Settings settings = readSettings(path);
    const auto witnessesOf = [&](const QJsonValue& names) {
        QStringList witnesses;
        for (const QString& name : stringsOf(names)) {
            if (const auto witness = witnessOf(data["conditions"][name].toObject(), settings))
                witnesses << *witness;
        }
        return witnesses;
    };
    QList<ConfiguredOp> ops;
    for (const QJsonValue rule : data["rules"].toArray()) {
        QStringList keys = witnessesOf(rule["when"]);
        if (keys.size() < rule["when"].toArray().size() || !witnessesOf(rule["unless"]).isEmpty())
            continue;
        keys.removeAll(QString());
        ops << ConfiguredOp{rule["op"].toString(), keys, rule["optional"].toBool()};
    }
    return ops;
}

QStringList configsInProject(const QString& project, const Package& package)
{
    QStringList configs;
    for (const char* folder : {"", "/config", "/configs"})
        configs += entriesOf(project + folder);
    configs = configs.filter(
        QRegularExpression(R"((?i)/(ds[_-]|[^/]*(?:deepspeed|zero))[^/]*\.(?:json|ya?ml)$)"));
    configs.removeIf([&](const QString& path) {
        QList<ConfiguredOp> ops;
        return failureOf([&] { ops = opsOfConfig(path, package); }) || ops.isEmpty();
    });
    return configs;
}

} // namespace opwright
