#include "given_secrets.h"

#include "core/base/json_values.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/store/stored_file.h"
#include "secrets.h"

#include <QFile>

namespace opwright {
namespace {

constexpr int secretsFormat = 1;

QString secretsFile(const Host& host, const QString& python, const QString& source)
{
    return host.dataPath("secrets/" + hashOf({python, source}) + ".json");
}

BuildSettings secretsIn(const QString& file)
{
    return pairsOf(readJson(file).value("set"));
}

} // namespace

bool isSecretSetting(const QString& name, const QString& value)
{
    return Secrets::hasSecret(name, value) || withoutCredentials(value) != value;
}

QStringList shownSettings(const BuildSettings& settings)
{
    return mapped(settings.keys(), [&](const QString& name) -> QString {
        return name + '=' + (isSecretSetting(name, settings[name]) ? "<hidden>" : settings[name]);
    });
}

void keepSecrets(const Host& host, const QString& python, const QString& source,
                 const BuildSettings& settings)
{
    BuildSettings secrets = settings;
    secrets.removeIf([](const auto& each) { return !isSecretSetting(each.key(), each.value()); });
    if (secrets.isEmpty())
        return;
    const QString file = secretsFile(host, python, source);
    // The folder is closed first, so that the file is never open to others.
    makeFolder(parentOf(file));
    const auto owner = QFile::ReadOwner | QFile::WriteOwner;
    if (!QFile::setPermissions(parentOf(file), owner | QFile::ExeOwner))
        throw writeError(parentOf(file));
    writeStored(file, secretsFormat, {{"set", objectOf(secrets)}});
    QFile::setPermissions(file, owner);
}

BuildSettings keptSecrets(const Host& host, const QString& python, const QString& source)
{
    return secretsIn(secretsFile(host, python, source));
}

QList<BuildSettings> allKeptSecrets(const Host& host)
{
    return mapped(entriesOf(host.dataPath("secrets"), "*.json"), secretsIn);
}

} // namespace opwright
