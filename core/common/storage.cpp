#include "storage.h"

#include "core/diagnosis/failure.h"
#include "files.h"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

namespace opwright {
namespace {

QString storagePath(QStandardPaths::StandardLocation location, const QString& inHome,
                    const QString& name)
{
    const QString home = qEnvironmentVariable("OPWRIGHT_HOME");
    const QString root = home.isEmpty() ? QStandardPaths::writableLocation(location) + "/opwright"
                                        : absolutePath(home) + '/' + inHome;
    return QDir::cleanPath(root + '/' + name);
}

QString scratchTemplate()
{
    makeFolder(cachePath("scratch"));
    removeAbandonedScratchFolders();
    return cachePath("scratch/job-XXXXXX");
}

} // namespace

QString cachePath(const QString& name)
{
    return storagePath(QStandardPaths::GenericCacheLocation, "cache", name);
}

QString dataPath(const QString& name)
{
    return storagePath(QStandardPaths::GenericDataLocation, "data", name);
}

QString ownToolPath(const QString& name)
{
    return cachePath("tools/" + name);
}

void markOwnToolComplete(const QString& folder)
{
    writeFile(folder + "/.complete", {});
}

QStringList ownTools(const QString& pattern)
{
    QStringList folders = entriesOf(ownToolPath({}), pattern);
    folders.removeIf(
        [](const QString& folder) { return !QFileInfo::exists(folder + "/.complete"); });
    return folders;
}

ScratchFolder::ScratchFolder() : m_folder(scratchTemplate()), m_lock(m_folder.path() + "/lock")
{
    if (!m_folder.isValid() || !m_lock.tryLock())
        throw writeFailure(cachePath("scratch"));
}

QString ScratchFolder::path(const QString& name) const
{
    // Canonical, because the tools that run in it report their paths that way.
    return QDir::cleanPath(QFileInfo(m_folder.path()).canonicalFilePath() + '/' + name);
}

bool removeAbandonedScratchFolders()
{
    bool anyInUse = false;
    for (const QString& folder : entriesOf(cachePath("scratch"), "job-*")) {
        const bool aboutToBeLocked =
            !QFileInfo::exists(folder + "/lock") &&
            QFileInfo(folder).lastModified().secsTo(QDateTime::currentDateTime()) < 60;
        QLockFile lock(folder + "/lock");
        lock.setStaleLockTime(0);
        if (!aboutToBeLocked && lock.tryLock())
            QDir(folder).removeRecursively();
        else
            anyInUse = true;
    }
    return anyInUse;
}

} // namespace opwright
