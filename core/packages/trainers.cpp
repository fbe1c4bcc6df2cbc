#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/lists.h"
#include "core/formats/document.h"
#include "settings.h"

#include <QDir>

namespace opwright {
namespace {

bool isSection(const QVariant& value)
{
    return value.typeId() == QMetaType::QVariantMap;
}

bool isSet(const QVariant& value)
{
    return isSection(value) ? !value.toMap().isEmpty()
                            : !QStringList{"", "none", "true", "false"}.contains(
                                  value.toString(), Qt::CaseInsensitive);
}

QString deviceKey(const QString& part)
{
    return "zero_optimization.offload_" + part + ".device";
}

struct Trainer {
    QString path;
    QJsonValue presets;

    /// Trainers look in the folder that they are started from, which is often one above their file.
    QString fileNamed(const QString& key, const QString& name) const
    {
        QString file = absolutePath(name);
        for (QDir folder(parentOf(path)); !QFileInfo(file).isFile();) {
            file = folder.filePath(name);
            if (!folder.cdUp() && !QFileInfo(file).isFile())
                throw unreadableConfig(path, isPlaceholder(name)
                                                 ? say(Say::UnfilledTemplate, key)
                                                 : say(Say::NamedFileMissing, key, name));
        }
        return file;
    }

    /// A section, JSON as text, a preset or a file.
    Settings named(const QString& key, const QVariant& value) const
    {
        const QString name = value.toString();
        Settings settings{path, value.toMap()};
        if (const Document text = name.startsWith('{') ? parseHjson(name) : Document();
            isSection(text.root)) {
            settings.tree = text.root.toMap();
        } else if (presets[name].isObject()) {
            const QMap<QString, QString> devices = pairsOf(presets[name]);
            for (const auto& [part, device] : devices.asKeyValueRange())
                settings.set(deviceKey(part), device, key + ": " + name);
        } else if (!isSection(value)) {
            settings.path = fileNamed(key, name);
            settings.tree = readConfigFile(settings.path);
        }
        return settings;
    }

    Settings ofAccelerate(const QVariantMap& section) const
    {
        const QString file = "deepspeed_config_file";
        Settings settings =
            isSet(section[file]) ? named(file, section[file]) : Settings{path, section};
        for (const QString part : {"optimizer", "param"}) {
            const QString key = "offload_" + part + "_device";
            const QString value = section[key].toString();
            if (!value.isEmpty() &&
                QStringList{"", "auto"}.contains(settings.text(deviceKey(part))))
                settings.set(deviceKey(part), value, key + ": " + value);
        }
        return settings;
    }

    Settings ofLightning(const QVariantMap& arguments) const
    {
        if (isSet(arguments["config"]))
            return named("config", arguments["config"]);
        Settings settings{path};
        for (const auto& [part, isOn, device] :
             {std::tuple("optimizer", "offload_optimizer", "offload_optimizer_device"),
              {"param", "offload_parameters", "offload_params_device"}}) {
            if (arguments[isOn] == "true")
                settings.set(deviceKey(part), arguments.value(device, "cpu").toString(),
                             arguments.contains(device)
                                 ? device + (": " + arguments[device].toString())
                                 : isOn + QString(": true"));
        }
        return settings;
    }

    std::optional<Settings> settingsIn(const QVariantMap& section) const
    {
        if (const QVariant own = section["deepspeed_config"]; isSection(own) && isSet(own))
            return ofAccelerate(own.toMap());
        for (const char* key :
             {"deepspeed", "deepspeed_config", "deepspeed_config_path", "ds_config"}) {
            if (isSet(section[key]))
                return named(key, section[key]);
        }
        if (section["name"] == "deepspeed" && isSet(section["config_file"]))
            return named("config_file", section["config_file"]);
        if (const QString name = section["strategy"].toString();
            name.startsWith("deepspeed") && presets[name].isObject())
            return named("strategy", name);
        if (section.value("class_path", section["_target_"])
                .toString()
                .endsWith("DeepSpeedStrategy"))
            return ofLightning(section.value("init_args", section).toMap());
        return std::nullopt;
    }
};

} // namespace

std::optional<Settings> settingsOfTrainer(const QString& path, const QVariantMap& tree,
                                          const QJsonValue& presets)
{
    const Trainer trainer{path, presets};
    // The outermost first: Hydra and LightningCLI put a trainer's keys into sections.
    QList<QVariantMap> sections{tree};
    for (qsizetype index = 0; index < sections.size(); ++index) {
        const QVariantMap section = sections[index];
        if (auto settings = trainer.settingsIn(section))
            return settings;
        sections += mapped(filtered(section.values(), isSection), &QVariant::toMap);
    }
    return std::nullopt;
}

} // namespace opwright
