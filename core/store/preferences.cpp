#include "preferences.h"

#include "core/base/json_values.h"
#include "core/base/place_list.h"
#include "stored_file.h"

#include <QJsonDocument>

namespace opwright {
namespace {

constexpr int settingsFormat = 1;
constexpr int environmentsFormat = 1;
constexpr int mostEnvironments = 20;

QString settingsFile(const Host& host)
{
    return host.dataPath("settings.json");
}

QString environmentsFile(const Host& host)
{
    return host.dataPath("environments.json");
}

/// For a file that is about to be written. A newer one throws Failure.
QJsonObject readOrSetAside(const QString& path, int format)
{
    try {
        return readStored(path, format);
    } catch (const Failure& failure) {
        // An unreadable file may be another program's, or hold what the user meant to type.
        if (failure.finding.cause == Cause::StoredFileUnreadableNewer ||
            !QFile::rename(path, unusedPath(path + ".old")))
            throw;
        return {};
    }
}

QList<UsedEnvironment> environmentsIn(const QJsonObject& stored)
{
    return mapped(stored.value("environments").toArray(), [](const QJsonValue& each) {
        return UsedEnvironment{each["python"].toString(), each["project"].toString()};
    });
}

} // namespace

Preferences loadPreferences(const Host& host)
{
    QJsonObject json;
    const auto failure = failureOf([&] { json = readStored(settingsFile(host), settingsFormat); });
    const QString language = json["language"].toString();
    return {language,
            json["theme"].toString(),
            failure ? Findings{failure->finding.withSeverity(Severity::Warning)} : Findings(),
            host.variable("OPWRIGHT_LANGUAGE", language),
            std::max(0, json["jobs"].toVariant().toInt()),
            placesIn(json[wheelPlacesKey].toVariant().toStringList().join(';'))};
}

void savePreference(const Host& host, const QString& name, const QString& value)
{
    QJsonObject json = readOrSetAside(settingsFile(host), settingsFormat);
    json[name] = value;
    writeStored(settingsFile(host), settingsFormat, json);
}

QList<UsedEnvironment> usedEnvironments(const Host& host)
{
    QList<UsedEnvironment> used;
    failureOf(
        [&] { used = environmentsIn(readStored(environmentsFile(host), environmentsFormat)); });
    return used;
}

void rememberEnvironment(const Host& host, const UsedEnvironment& used)
{
    const auto jsonOf = [](const UsedEnvironment& each) {
        return QJsonObject{{"python", each.python}, {"project", orNull(each.project)}};
    };
    failureOf([&] {
        QList<UsedEnvironment> all =
            environmentsIn(readOrSetAside(environmentsFile(host), environmentsFormat));
        all.removeIf([&](const UsedEnvironment& each) { return each.python == used.python; });
        all.prepend(used);
        writeStored(environmentsFile(host), environmentsFormat,
                    {{"environments", arrayOf(all.mid(0, mostEnvironments), jsonOf)}});
    });
}

} // namespace opwright
