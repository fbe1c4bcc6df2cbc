#include "storage.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>
#include <QScopeGuard>

#include <functional>

namespace opwright {
namespace {

constexpr QLatin1StringView scratchMark("/.opwright-scratch");

/// Beside the folder, as conda creates only in one that is empty.
QString unfinishedMark(const QString& tool)
{
    return tool + ".opwright-unfinished";
}

bool isCompleteTool(const QString& folder)
{
    static const QRegularExpression name(
        R"(/((cuda|gcc|python|portable)-\d[^/]*|libaio|cutlass)$)");
    return folder.contains(name) && QFileInfo::exists(folder + "/.complete");
}

QString scratchTemplate(const Host& host)
{
    makeFolder(host.cachePath("scratch"));
    removeAbandonedScratchFolders(host);
    return host.cachePath("scratch/job-XXXXXX");
}

} // namespace

void beginOwnTool(const QString& folder)
{
    if (!isOwnTool(folder) && (QFileInfo(folder).isFile() || !entriesOf(folder).isEmpty()))
        throw Failure(Cause::FolderNotEmptyTool, fact::path(folder));
    removeOwnTool(folder);
    writeFile(unfinishedMark(folder), {});
}

void markOwnToolComplete(const QString& folder)
{
    writeFile(folder + "/.complete", {});
    QFile::remove(unfinishedMark(folder));
}

void fillOwnTool(const QString& folder, const std::function<void()>& fill,
                 const std::function<bool()>& isThere)
{
    makeFolder(parentOf(folder));
    const platform::FolderLock lock(parentOf(folder));
    if (!lock.isHeld())
        throw Failure(Cause::EnvironmentBusy, fact::path(parentOf(folder)));
    if (isCompleteTool(folder) && isThere())
        return;
    beginOwnTool(folder);
    auto undo = qScopeGuard([&] { removeOwnTool(folder); });
    fill();
    markOwnToolComplete(folder);
    undo.dismiss();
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

QStringList ownTools(const Host& host, const QString& pattern)
{
    return filtered(entriesOf(host.toolsFolder(), pattern), isCompleteTool);
}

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
        // Those of 0.1.0 have only their lock, which names the program.
        QString program;
        QLockFile(folder + "/lock").getLockInfo(nullptr, nullptr, &program);
        return !QFileInfo::exists(folder + scratchMark) && !program.startsWith("opwright");
    });
    return folders;
}

bool removeAbandonedScratchFolders(const Host& host)
{
    bool anyInUse = false;
    for (const QString& folder : scratchFolders(host)) {
        const bool beingRemoved =
            !platform::isWindows() && !QFileInfo::exists(folder + "/lock") &&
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
