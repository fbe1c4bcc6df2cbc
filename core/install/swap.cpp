#include "swap.h"

#include "core/base/files.h"
#include "core/model/failure.h"

#include <QDir>
#include <QSet>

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
        throw Failure(Cause::DiskFull, fact::detail(path));
    if (error) {
        throw Failure(Cause::InstallFailedFile,
                      fact::path(QDir::cleanPath(path)) +
                          fact::detail(QString::fromStdString(error.message())));
    }
}

void moveFile(const QString& from, const QString& to)
{
    namespace fs = std::filesystem;
    const fs::path source = QDir::cleanPath(from).toStdU16String();
    const fs::path target = QDir::cleanPath(to).toStdU16String();
    std::error_code error = renameEntry(from, to);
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
    const auto remove = [&](std::error_code& error) {
        std::filesystem::remove(path.toStdU16String(), error);
    };
    requireMoved(withPatience(remove), path);
}

void removeIfEmpty(const QDir& root, QStringList folders)
{
    // Backwards, so that a folder comes before its parent.
    std::sort(folders.rbegin(), folders.rend());
    for (const QString& folder : folders)
        root.rmdir(folder);
}

void removeIncoming(const Swap& swap, const SwapPlace& place, const QSet<QString>& oldInPlace,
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

QString checksumOfEntry(const QString& path)
{
    std::error_code noLink;
    const auto target = std::filesystem::read_symlink(path.toStdU16String(), noLink);
    if (!noLink)
        return "link " + QString::fromStdU16String(target.u16string());
    const QFileInfo file(path);
    return file.isFile() ? QString::number(file.size()) + ' ' + sha256OfFile(path) : QString();
}

bool isBytecode(const QString& path)
{
    return path.endsWith(".pyc") && path.section('/', -2, -2) == "__pycache__";
}

QStringList bytecodeOf(const QString& source)
{
    if (!source.endsWith(".py"))
        return {};
    return entriesOf(parentOf(source) + "/__pycache__",
                     QFileInfo(source).completeBaseName() + ".*.pyc");
}

void applySwap(const Swap& swap, const SwapPlace& place, const std::function<void()>& moved)
{
    const QDir root(place.sitePackages);
    makeFolder(place.folder + "/old");
    for (qsizetype index = 0; index < swap.outgoing.size(); ++index) {
        moveFile(root.filePath(swap.outgoing[index]), place.savedPath(index));
        moved();
    }
    removeIfEmpty(root, swap.oldFolders.keys());
    for (const auto& [path, staged] : swap.incoming.asKeyValueRange()) {
        makeFolder(parentOf(root.filePath(path)));
        moveFile(place.folder + '/' + staged, root.filePath(path));
        moved();
    }
}

void revertSwap(const Swap& swap, const SwapPlace& place, const std::function<void()>& moved)
{
    const QDir root(place.sitePackages);
    QSet<QString> oldInPlace;
    for (qsizetype index = 0; index < swap.outgoing.size(); ++index) {
        if (!isThere(place.savedPath(index)))
            oldInPlace << swap.outgoing[index];
    }
    // Once old files are back, a new one's path can lead through an old link to someone's checkout.
    if (const QString spent = place.folder + "/spent"; !isThere(spent)) {
        removeIncoming(swap, place, oldInPlace, moved);
        moveFile(place.folder + "/new", spent);
    }
    for (const QString& folder : swap.oldFolders.keys())
        makeFolder(QDir::cleanPath(root.filePath(folder)));
    for (qsizetype index = 0; index < swap.outgoing.size(); ++index) {
        if (oldInPlace.contains(swap.outgoing[index]))
            continue;
        makeFolder(parentOf(root.filePath(swap.outgoing[index])));
        moveFile(place.savedPath(index), root.filePath(swap.outgoing[index]));
        moved();
    }
    for (const auto& [folder, mode] : swap.oldFolders.asKeyValueRange()) {
        std::error_code notTheOwner;
        std::filesystem::permissions(root.filePath(folder).toStdU16String(),
                                     std::filesystem::perms(mode), notTheOwner);
    }
}

} // namespace opwright
