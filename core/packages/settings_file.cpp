#include "core/base/files.h"
#include "core/base/text.h"
#include "core/model/failure.h"
#include "core/runtime/relaxed_json.h"
#include "packages.h"

#include <QDir>

#include <yaml-cpp/yaml.h>

namespace opwright {
namespace {

constexpr qint64 largestFile = 4 << 20;

Failure unreadable(const QString& path, const Phrase& detail, int line = 0)
{
    const auto facts = fact::path(path) + fact::detail(detail) + fact::line(line);
    Failure failure = line > 0 ? badInput(Cause::ConfigUnreadableLine, facts)
                               : badInput(Cause::ConfigUnreadable, facts);
    failure.finding.evidence.number = line;
    return failure;
}

QString configText(const QString& path)
{
    const QFileInfo file(path);
    if (!file.isFile() || !file.isReadable())
        throw unreadable(path, say(Say::NoReadableFile));
    if (file.size() > largestFile)
        throw unreadable(path, say(Say::TooLarge));
    QString text = readText(path);
    if (text.contains(QChar::Null))
        throw unreadable(path, say(Say::ZeroBytes));
    return text.replace("\r\n", "\n").replace('\r', '\n');
}

void flatten(const QJsonObject& object, const QString& prefix, Settings& settings)
{
    for (const QString& name : object.keys()) {
        const QJsonValue value = object[name];
        const QString key = prefix + name;
        if (value.isObject()) {
            settings[key] = {"{}", key};
            flatten(value.toObject(), key + '.', settings);
        } else if (!value.isNull()) {
            const QString text = value.toVariant().toString();
            settings[key] = {text.toLower(), key + ": " + text};
        }
    }
}

Settings settingsOfJson(const QString& path, const QString& text)
{
    const RelaxedJson json = parseRelaxedJson(text);
    if (!json.problem.isEmpty())
        throw unreadable(path, json.problem, json.line);
    Settings settings;
    flatten(json.object, {}, settings);
    return settings;
}

/// Its plain values.
QMap<QString, QString> deepSpeedSectionOf(const QString& path, const QString& yaml)
{
    QMap<QString, QString> values;
    try {
        const YAML::Node root = YAML::Load(yaml.toStdString());
        const YAML::Node section = root.IsMap() ? root["deepspeed_config"] : YAML::Node();
        for (const auto& entry : section&& section.IsMap() ? section : YAML::Node()) {
            if (entry.second.IsScalar())
                values[QString::fromStdString(entry.first.Scalar())] =
                    QString::fromStdString(entry.second.Scalar());
        }
    } catch (const YAML::Exception& error) {
        const bool hasTab = yaml.section('\n', error.mark.line, error.mark.line).startsWith('\t');
        throw unreadable(path, hasTab ? say(Say::TabsInYaml) : QString::fromStdString(error.msg),
                         error.mark.line + 1);
    }
    if (values.isEmpty())
        throw unreadable(path, say(Say::NoAccelerateSection));
    return values;
}

Settings settingsOfAccelerate(const QString& path, const QString& yaml)
{
    const QMap<QString, QString> values = deepSpeedSectionOf(path, yaml);
    Settings settings;
    if (const QString name = values["deepspeed_config_file"]; !name.isEmpty() && name != "none") {
        // Accelerate looks in the folder that it is started from, which is often one above the
        // YAML.
        QString file = absolutePath(name);
        for (QDir folder(parentOf(path)); !QFileInfo::exists(file);) {
            if (folder.exists(name))
                file = folder.filePath(name);
            else if (!folder.cdUp())
                break;
        }
        settings = settingsOfJson(file, configText(file));
    }
    for (const QString part : {"offload_optimizer", "offload_param"}) {
        const QString key = "zero_optimization." + part + ".device";
        const QString value = values[part + "_device"];
        if (!value.isEmpty() && settings.value(key, {"auto"}).value == "auto")
            settings[key] = {value.toLower(), part + "_device: " + value};
    }
    return settings;
}

} // namespace

Settings readSettings(const QString& path)
{
    const QString text = configText(path);
    const bool isYaml =
        !captured(text, "^(deepspeed_config|compute_environment) *:").isEmpty() ||
        (QFileInfo(path).suffix().toLower().startsWith('y') && !text.trimmed().startsWith('{'));
    if (isYaml)
        return settingsOfAccelerate(path, text);
    return settingsOfJson(path, text);
}

} // namespace opwright
