#include "core/base/files.h"
#include "core/base/json_values.h"
#include "model_config.h"
#include "settings.h"

#include "config_ops.h"

namespace opwright {
namespace {

bool matches(const QString& value, const QJsonValue& pattern)
{
    return value.toLower().contains(
        QRegularExpression(QRegularExpression::anchoredPattern(pattern.toString())));
}

/// The setting that meets the condition, as written; empty if it is met by a key's absence.
std::optional<QString> witnessOf(const QJsonObject& condition, const Settings& settings)
{
    for (const QString& key : condition.keys()) {
        if (const QString value = settings.text(key); matches(value, condition[key]))
            return value.isEmpty() ? value : settings.written(key);
    }
    return std::nullopt;
}

bool hasOwnKeys(const Settings& settings, const QJsonValue& rules)
{
    QStringList keys = stringsOf(rules["marks"]);
    for (const QJsonValue condition : rules["conditions"].toObject())
        keys += condition.toObject().keys();
    return settings.tree.isEmpty() || std::ranges::any_of(keys, [&](const QString& key) {
               return settings.find(key).has_value();
           });
}

Settings settingsIn(const QString& path, const QJsonValue& rules)
{
    const QVariantMap tree = readConfigFile(path);
    if (const auto settings = settingsOfTrainer(path, tree, rules["presets"]))
        return *settings;
    // gpt-neox hands its own keys on, takes hyphens in them, and has a section for the rest.
    Settings settings{path, tree["deepspeed_extra_args"].toMap()};
    for (const auto& [key, value] : tree.asKeyValueRange())
        settings.tree[QString(key).replace('-', '_')] = value;
    if (!hasOwnKeys(settings, rules))
        throw unreadableConfig(path, say(Say::NoConfiguration));
    return settings;
}

void requireAllowedValues(const Settings& settings, const QJsonValue& rules)
{
    for (const QJsonValue rule : rules["allowed"].toArray()) {
        for (const QString& key : stringsOf(rule["keys"])) {
            const QString value = settings.text(key);
            if (value.isEmpty() || matches(value, rule["pattern"]))
                continue;
            const QString name = settings.written(key).section(": ", 0, 0);
            throw unreadableConfig(settings.path,
                                   isPlaceholder(value)
                                       ? say(Say::UnfilledTemplate, name)
                                       : say(Say::ValueNotAllowed, name, value.left(100),
                                             stringsOf(rule["examples"])));
        }
    }
}

QList<ConfiguredOp> opsLoadedBy(const Settings& settings, const QJsonValue& data)
{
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

} // namespace

Configuration readConfiguration(const QString& path, const Package& package)
{
    if (choosesBySize(package.recipe.catalog))
        return readModelConfig(path, package);
    const QJsonValue rules = package.recipe.catalog.configRules;
    const Settings settings = settingsIn(path, rules);
    requireAllowedValues(settings, rules);
    Configuration configuration{opsLoadedBy(settings, rules), {}, settings.path};
    for (const QJsonValue rule : rules["rejected"].toArray()) {
        QStringList keys = filtered(stringsOf(rule["keys"]), [&](const QString& key) {
            return settings.find(key).has_value();
        });
        if (const auto witness = witnessOf(rule["values"].toObject(), settings))
            keys << *witness;
        if (!keys.isEmpty())
            configuration.limits << Limit{{VersionRange::fromJson(rule["releases"])},
                                          Cause::ConfigNotAcceptedByRelease,
                                          say(Say::ReleaseRejects, keys)};
    }
    return configuration;
}

bool takesConfig(const Package& package, const QString& path)
{
    const Catalog& catalog = package.recipe.catalog;
    return !catalog.configRules.isEmpty() && choosesBySize(catalog) == describesModel(path);
}

QStringList configsInProject(const QString& project, const Package& package)
{
    QStringList configs;
    for (const char* folder : {"", "/config", "/configs"})
        configs += entriesOf(project + folder);
    configs = configs.filter(
        QRegularExpression(R"((?i)/(ds[_-]|[^/]*(?:deepspeed|zero))[^/]*\.(?:h?json|ya?ml)$)"));
    return filtered(configs, [&](const QString& path) {
        Configuration found;
        return QFileInfo(path).isFile() &&
               !failureOf([&] { found = readConfiguration(path, package); }) &&
               (!found.limits.isEmpty() ||
                std::ranges::any_of(found.ops,
                                    [](const ConfiguredOp& op) { return !op.keys.isEmpty(); }));
    });
}

} // namespace opwright
