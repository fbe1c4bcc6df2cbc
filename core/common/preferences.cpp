#include "preferences.h"

#include "core/common/files.h"
#include "core/diagnosis/failure.h"
#include "storage.h"
#include "stored_file.h"

#include <QFile>

namespace opwright {
namespace {

constexpr int settingsFormat = 1;

QString settingsFile()
{
    return dataPath("settings.json");
}

} // namespace

Preferences loadPreferences()
{
    try {
        const QJsonObject json = readStored(settingsFile(), settingsFormat);
        return {json["language"].toString(), json["theme"].toString()};
    } catch (Failure& failure) {
        failure.finding.severity = Severity::Warning;
        return {.problems = {failure.finding}};
    }
}

void savePreference(const QString& name, const QString& value)
{
    QJsonObject json;
    try {
        json = readStored(settingsFile(), settingsFormat);
    } catch (const Failure& failure) {
        if (failure.finding.key.endsWith("/newer"))
            throw;
        // It may be another program's, or hold what the user meant to type.
        if (!QFile::rename(settingsFile(), unusedPath(settingsFile() + ".old")))
            throw;
    }
    json[name] = value;
    writeStored(settingsFile(), settingsFormat, json);
}

} // namespace opwright
