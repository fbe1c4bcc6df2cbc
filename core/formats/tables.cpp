#include "tables.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/lists.h"
#include "core/base/platform/platform.h"
#include "core/model/finding.h"

#include <QFile>

namespace opwright {

QJsonValue dataOf(Cause cause)
{
    static const QList<QJsonValue> entries = [] {
        QList<QJsonValue> all(causeEntries.size());
        for (const QString& file : entriesOf(":/resources/causes")) {
            const QJsonObject some = readJson(file).value("causes").toObject();
            for (const QString& key : some.keys())
                all[static_cast<int>(causeNamed(key))] = some[key];
        }
        return all;
    }();
    return entries[static_cast<int>(cause)];
}

QStringList recipeFolders()
{
    return filtered(entriesOf(":/ops"),
                    [](const QString& folder) { return pathExists(folder + "/package.json"); });
}

QJsonValue toolchainTable(const QString& name)
{
    static const QJsonObject tables = readJson(":/resources/toolchains.json");
    return tables[name];
}

QJsonValue portableTable(const QString& name)
{
    static const QJsonValue tables = readJson(":/ops/portable/compiler.json");
    return name == "system" ? tables["systems"][platform::isWindows() ? "windows" : "linux"]
                            : tables[name];
}

QList<TorchOffer> torchOffers()
{
    return mapped(toolchainTable("newEnvironmentTorch").toArray(), [](const QJsonValue& row) {
        return TorchOffer{row["torch"].toString(),
                          versionOf(row["cuda"].toString()),
                          VersionRange::fromJson(row["python"]),
                          VersionRange::fromJson(row["gpus"]),
                          {},
                          versionOf(row["glibc"].toString()),
                          versionOf(row["glibcOnArm"].toString(row["glibc"].toString())),
                          row["cudaOnArm"].toBool()};
    });
}

int oldestCompiler(const Version& torch, const QString& family)
{
    for (const QJsonValue row : toolchainTable("oldestCompilers").toArray()) {
        if (VersionRange::fromJson(row["torch"]).contains(torch))
            return row[family].toInt();
    }
    return 0;
}

Version oldestDriver(const Version& cuda)
{
    return versionOf(
        toolchainTable("oldestDrivers")[QString::number(cuda.majorVersion())].toString());
}

} // namespace opwright
