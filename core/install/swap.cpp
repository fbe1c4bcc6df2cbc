#include "swap.h"

#include "core/common/files.h"
#include "core/platform/platform.h"

#include <QDir>
#include <QJsonArray>

#include <filesystem>

namespace opwright {
namespace {

bool isThere(const QString& path)
{
    const QFileInfo info(path);
    return info.isSymbolicLink() || info.exists();
}

void requireMoved(const std::error_code& error, const QString& path)
{
    if (platform::meansNoRoom(error))
        throw Failure(makeFinding("disk-full", {{"detail", path}}));
    if (error) {
        throw Failure(makeFinding("install-failed/file",
                                  {{"path", QDir::cleanPath(path)},
                                   {"detail", QString::fromStdString(error.message())}}));
    }
}

void moveFile(const QString& from, const QString& to)
{
    namespace fs = std::filesystem;
    const fs::path source = QDir::cleanPath(from).toStdU16String();
    const fs::path target = QDir::cleanPath(to).toStdU16String();
    std::error_code error;
    fs::rename(source, target, error);
    if (error == std::errc::cross_device_link) {
        // The target appears only whole, as its presence is what a revert goes by.
        const fs::path partial = fs::path(target).concat(".opwright-part");
        fs::copy(source, partial,
                 fs::copy_options::copy_symlinks | fs::copy_options::overwrite_existing, error);
        std::error_code ignored;
        fs::last_write_time(partial, fs::last_write_time(source, ignored), ignored);
        if (!error)
            fs::rename(partial, target, error);
        fs::remove(error ? partial : source, ignored);
    }
    requireMoved(error, from);
}

void removeFile(const QString& path)
{
    std::error_code error;
    std::filesystem::remove(path.toStdU16String(), error);
    requireMoved(error, path);
}

void removeIfEmpty(const QDir& root, QStringList folders)
{
    // Backwards, so that a folder comes before its parent.
    std::sort(folders.rbegin(), folders.rend());
    for (const QString& folder : folders)
        root.rmdir(folder);
}

void removeIncoming(const Swap& swap, const Swap::Place& place, const QSet<QString>& oldInPlace,
                    const std::function<void()>& moved)
{
    const QDir root(place.sitePackages);
    QStringList emptied = swap.addedFolders;
    for (const auto& [path, staged] : swap.incoming.asKeyValueRange()) {
        if (oldInPlace.contains(path) || isThere(place.folder + '/' + staged))
            continue;
        const QString file = QDir::cleanPath(root.filePath(path));
        for (const QString& compiled : bytecodeOf(file)) {
            if (!oldInPlace.contains(root.relativeFilePath(compiled)))
                removeFile(compiled);
        }
        if (path.endsWith(".py"))
            emptied << parentOf(file).append("/__pycache__");
        if (isThere(file))
            removeFile(file);
        moved();
    }
    // Not through a link that never left.
    emptied.removeIf(
        [&](const QString& folder) { return oldInPlace.contains(folder.section('/', 0, 0)); });
    for (QString& folder : emptied)
        folder = QDir::cleanPath(root.filePath(folder));
    emptied.removeDuplicates();
    removeIfEmpty(root, emptied);
}

} // namespace

QStringList bytecodeOf(const QString& source)
{
    if (!source.endsWith(".py"))
        return {};
    return entriesOf(parentOf(source) + "/__pycache__",
                     QFileInfo(source).completeBaseName() + ".*.pyc");
}

void Swap::apply(const Place& place, const std::function<void()>& moved) const
{
    const QDir root(place.sitePackages);
    makeFolder(place.folder + "/old");
    for (qsizetype index = 0; index < outgoing.size(); ++index) {
        moveFile(root.filePath(outgoing[index]), place.savedPath(index));
        moved();
    }
    removeIfEmpty(root, oldFolders.keys());
    for (const auto& [path, staged] : incoming.asKeyValueRange()) {
        makeFolder(parentOf(root.filePath(path)));
        moveFile(place.folder + '/' + staged, root.filePath(path));
        moved();
    }
}

void Swap::revert(const Place& place, const std::function<void()>& moved) const
{
    const QDir root(place.sitePackages);
    QSet<QString> oldInPlace;
    for (qsizetype index = 0; index < outgoing.size(); ++index) {
        if (!isThere(place.savedPath(index)))
            oldInPlace << outgoing[index];
    }
    // Once old files are back, a new one's path can lead through an old link to someone's checkout.
    if (const QString spent = place.folder + "/spent"; !isThere(spent)) {
        removeIncoming(*this, place, oldInPlace, moved);
        moveFile(place.folder + "/new", spent);
    }
    for (const QString& folder : oldFolders.keys())
        makeFolder(QDir::cleanPath(root.filePath(folder)));
    for (qsizetype index = 0; index < outgoing.size(); ++index) {
        if (oldInPlace.contains(outgoing[index]))
            continue;
        makeFolder(parentOf(root.filePath(outgoing[index])));
        moveFile(place.savedPath(index), root.filePath(outgoing[index]));
        moved();
    }
    for (const auto& [folder, mode] : oldFolders.asKeyValueRange()) {
        std::error_code notTheOwner;
        std::filesystem::permissions(root.filePath(folder).toStdU16String(),
                                     std::filesystem::perms(mode), notTheOwner);
    }
}

QJsonObject Swap::toJson() const
{
    const auto objectOf = [](const auto& map) {
        QJsonObject object;
        for (const auto& [key, value] : map.asKeyValueRange())
            object[key] = value;
        return object;
    };
    return {{"outgoing", QJsonArray::fromStringList(outgoing)},
            {"incoming", objectOf(incoming)},
            {"old_folders", objectOf(oldFolders)},
            {"added_folders", QJsonArray::fromStringList(addedFolders)},
            {"distributions", QJsonArray::fromStringList(distributions)},
            {"known_records", QJsonArray::fromStringList(knownRecords)}};
}

Swap Swap::fromJson(const QJsonValue& json)
{
    Swap swap{.outgoing = stringsOf(json["outgoing"]),
              .addedFolders = stringsOf(json["added_folders"]),
              .distributions = stringsOf(json["distributions"]),
              .knownRecords = stringsOf(json["known_records"])};
    for (const QString& path : json["incoming"].toObject().keys())
        swap.incoming[path] = json["incoming"][path].toString();
    for (const QString& path : json["old_folders"].toObject().keys())
        swap.oldFolders[path] = json["old_folders"][path].toInt();
    return swap;
}

} // namespace opwright
