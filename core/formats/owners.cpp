#include "owners.h"

#include "core/base/files.h"
#include "distributions.h"

#include <QDir>
#include <QSet>

namespace opwright {

QStringList filesListedBy(const QString& metadata)
{
    QStringList paths = pathsInRecord(readFile(metadata + "/RECORD"));
    // Older pips list them from the metadata's folder.
    const QString name = fileNameOf(metadata);
    for (const QString& line :
         readText(metadata + "/installed-files.txt").split('\n', Qt::SkipEmptyParts))
        paths << name + '/' + line.trimmed();
    return mapped(paths, QDir::cleanPath);
}

Owners othersListing(const QStringList& paths, const QString& sitePackages,
                     const QStringList& ownNames)
{
    const QSet<QString> wanted(paths.begin(), paths.end());
    QSet<QByteArray> starts;
    for (const QString& path : paths)
        starts << (path.startsWith("../") ? path : path.section('/', 0, 0)).toUtf8();

    Owners owners;
    const auto installed =
        paths.isEmpty() ? QMultiMap<QString, QString>() : distributionsIn(sitePackages);
    for (const auto& [name, metadata] : installed.asKeyValueRange()) {
        // Most lists are long, and have none of the paths.
        const QByteArray list =
            readFile(metadata + "/RECORD") + readFile(metadata + "/installed-files.txt");
        if (ownNames.contains(name) || std::ranges::none_of(starts, [&](const QByteArray& each) {
                return list.contains(each);
            }))
            continue;
        for (const QString& path : filesListedBy(metadata)) {
            if (wanted.contains(path))
                owners[path] = name;
        }
    }
    return owners;
}

Owners overwrittenBy(const QString& record, const QString& sitePackages, const QString& ownName)
{
    const QStringList present = filtered(pathsInRecord(record), [&](const QString& path) {
        return pathExists(sitePackages + '/' + path);
    });
    Owners owners = othersListing(present, sitePackages, {ownName});
    owners.removeIf([&](const auto& each) {
        const QString hash = recordedHashOf(sitePackages + '/' + each.key());
        return record.contains(each.key() + ",sha256=" + hash) ||
               record.contains(each.key() + "\",sha256=" + hash);
    });
    return owners;
}

} // namespace opwright
