#include "core/base/files.h"
#include "storage.h"

#include <QJsonDocument>

namespace opwright {
namespace {

constexpr int settingsFormat = 1;

QString settingsFile(const Host& host)
{
    return host.dataPath("settings.json");
}

} // namespace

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
    return QFile::exists(path) ? parseStored(readFileUpTo(path, largestRecord), format, path)
                               : QJsonObject();
}

void writeStored(const QString& path, int format, QJsonObject content)
{
    content["format"] = format;
    writeFile(path, QJsonDocument(content).toJson());
}

Preferences loadPreferences(const Host& host)
{
    QJsonObject json;
    const auto failure = failureOf([&] { json = readStored(settingsFile(host), settingsFormat); });
    const QString language = json["language"].toString();
    return {language, json["theme"].toString(),
            failure ? Findings{failure->finding.withSeverity(Severity::Warning)} : Findings(),
            host.variable("OPWRIGHT_LANGUAGE", language)};
}

void savePreference(const Host& host, const QString& name, const QString& value)
{
    QJsonObject json;
    try {
        json = readStored(settingsFile(host), settingsFormat);
    } catch (const Failure& failure) {
        if (failure.finding.cause == Cause::StoredFileUnreadableNewer)
            throw;
        // It may be another program's, or hold what the user meant to type.
        if (!QFile::rename(settingsFile(host), unusedPath(settingsFile(host) + ".old")))
            throw;
    }
    json[name] = value;
    writeStored(settingsFile(host), settingsFormat, json);
}

} // namespace opwright
