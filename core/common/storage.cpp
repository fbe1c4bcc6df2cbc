#include "storage.h"

#include "core/diagnosis/failure.h"
#include "files.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

#include <functional>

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

constexpr QLatin1StringView scratchMark("/.opwright-scratch");

/// Beside the folder, as conda creates only in one that is empty.
QString unfinishedMark(const QString& tool)
{
    return tool + ".opwright-unfinished";
}

bool isCompleteTool(const QString& folder)
{
    static const QRegularExpression name(R"(/((cuda|gcc|python)-\d[^/]*|libaio|cutlass)$)");
    return folder.contains(name) && QFileInfo::exists(folder + "/.complete");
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

void beginOwnTool(const QString& folder)
{
    if (!isOwnTool(folder) && (QFileInfo(folder).isFile() || !entriesOf(folder).isEmpty()))
        throw Failure(makeFinding("folder-not-empty/tool", {{"path", folder}}));
    removeOwnTool(folder);
    writeFile(unfinishedMark(folder), {});
}

void markOwnToolComplete(const QString& folder)
{
    writeFile(folder + "/.complete", {});
    QFile::remove(unfinishedMark(folder));
}

void removeOwnTool(const QString& folder)
{
    // So that a removal which is cut short leaves a folder that is still known as ours.
    QFile::rename(folder + "/.complete", unfinishedMark(folder));
    QDir(folder).removeRecursively();
    QFile::remove(unfinishedMark(folder));
}

bool isOwnTool(const QString& folder)
{
    return isCompleteTool(folder) || QFileInfo::exists(unfinishedMark(folder));
}

QStringList ownTools(const QString& pattern)
{
    QStringList folders = entriesOf(ownToolPath({}), pattern);
    folders.removeIf(std::not_fn(isCompleteTool));
    return folders;
}

ScratchFolder::ScratchFolder() : m_folder(scratchTemplate()), m_lock(m_folder.path() + "/lock")
{
    if (!m_folder.isValid() || !m_lock.tryLock())
        throw writeFailure(cachePath("scratch"));
    writeFile(m_folder.path() + scratchMark, {});
}

QString ScratchFolder::path(const QString& name) const
{
    // Canonical, because the tools that run in it report their paths that way.
    return QDir::cleanPath(QFileInfo(m_folder.path()).canonicalFilePath() + '/' + name);
}

QStringList scratchFolders()
{
    QStringList folders = entriesOf(cachePath("scratch"), "job-??????");
    folders.removeIf([](const QString& folder) {
        // Those of 0.1.0 have only their lock, which names the program.
        QString program;
        QLockFile(folder + "/lock").getLockInfo(nullptr, nullptr, &program);
        return !QFileInfo::exists(folder + scratchMark) && !program.startsWith("opwright");
    });
    return folders;
}

bool removeAbandonedScratchFolders()
{
    bool anyInUse = false;
    for (const QString& folder : scratchFolders()) {
        const bool beingRemoved =
            !QFileInfo::exists(folder + "/lock") &&
            QFileInfo(folder).lastModified().secsTo(QDateTime::currentDateTime()) < 60;
        QLockFile lock(folder + "/lock");
        lock.setStaleLockTime(0);
        if (!beingRemoved && lock.tryLock())
            QDir(folder).removeRecursively();
        else
            anyInUse = true;
    }
    return anyInUse;
}

} // namespace opwright
