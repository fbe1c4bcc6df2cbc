#include "scratch.h"

#include "core/base/text.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>

#include <functional>

namespace opwright {
namespace {

constexpr QLatin1StringView scratchMark("/.opwright-scratch");

QString scratchTemplate(const Host& host)
{
    makeFolder(host.cachePath("scratch"));
    removeAbandonedScratchFolders(host);
    return host.cachePath("scratch/job-XXXXXX");
}

} // namespace

ScratchFolder::ScratchFolder(const Host& host)
    : m_folder(scratchTemplate(host)), m_lock(m_folder.path())
{
    if (!m_folder.isValid() || !m_lock.isHeld() || !m_lock.extendTo(m_folder.path() + "/lock"))
        throw writeError(host.cachePath("scratch"));
    writeFile(m_folder.path() + scratchMark, {});
}

QString ScratchFolder::path(const QString& name) const
{
    // Canonical, because the tools that run in it report their paths that way.
    return QDir::cleanPath(QFileInfo(m_folder.path()).canonicalFilePath() + '/' + name);
}

ToolsTemp::ToolsTemp(const QString& usual, Variables& variables, const Host& host)
{
    QString folder = usual;
    for (const char* name : {"TEMP", "TMP", "ProgramData", "PUBLIC"}) {
        const QString parent = QDir::fromNativeSeparators(host.variable(name));
        if (platform::isWindows() && !isAscii(folder) && QDir::isAbsolutePath(parent) &&
            isAscii(parent) && m_other.emplace(parent + "/opwright-XXXXXX").isValid())
            folder = m_other->path();
    }
    for (const char* name : {"TMPDIR", "TMP", "TEMP"})
        variables.insert(name, QDir::toNativeSeparators(folder));
}

QStringList scratchFolders(const Host& host)
{
    QStringList folders = entriesOf(host.cachePath("scratch"), "job-??????");
    folders.removeIf([](const QString& folder) {
        // The scratch folders of 0.1.0 have only their lock, which names the program.
        QString program;
        QLockFile(folder + "/lock").getLockInfo(nullptr, nullptr, &program);
        return !pathExists(folder + scratchMark) && !program.startsWith("opwright");
    });
    return folders;
}

bool removeAbandonedScratchFolders(const Host& host)
{
    bool anyInUse = false;
    for (const QString& folder : scratchFolders(host)) {
        const bool beingRemoved =
            !platform::isWindows() && !pathExists(folder + "/lock") &&
            QFileInfo(folder).lastModified().secsTo(QDateTime::currentDateTime()) < 60;
        // These locks end with their holder, on whichever host that was.
        const auto isFree = [&] {
            platform::FolderLock lock(folder);
            return lock.isHeld() && lock.extendTo(folder + "/lock");
        };
        if (!beingRemoved && isFree())
            QDir(folder).removeRecursively();
        else
            anyInUse = true;
    }
    return anyInUse;
}

} // namespace opwright
