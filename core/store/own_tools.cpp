#include "own_tools.h"

#include "core/base/lists.h"
#include "core/model/failure.h"

#include <QScopeGuard>

#include <QThread>

namespace opwright {
namespace {

/// Beside the folder, as conda creates only in one that is empty.
QString unfinishedMark(const QString& tool)
{
    return tool + ".opwright-unfinished";
}

bool isCompleteTool(const QString& folder)
{
    static const QRegularExpression name(
        R"(/((cuda|gcc|python|portable)-\d[^/]*|libaio|cutlass|uv|uv-cache)$)");
    return folder.contains(name) && pathExists(folder + "/.complete");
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

void fillOwnTool(const QString& folder, const CancelToken& cancel,
                 const std::function<void()>& fill, const std::function<bool()>& isThere)
{
    makeFolder(parentOf(folder));
    std::optional<platform::FolderLock> lock;
    while (!lock.emplace(parentOf(folder)).isHeld()) {
        cancel.throwIfCancelled();
        QThread::msleep(100);
    }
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
    return isCompleteTool(folder) || pathExists(unfinishedMark(folder));
}

QStringList ownTools(const Host& host, const QString& pattern)
{
    return filtered(entriesOf(host.toolsFolder(), pattern), isCompleteTool);
}

QStringList ownPythons(const Host& host)
{
    return filtered(entriesOf(host.pythonsFolder()), isCompleteTool);
}

} // namespace opwright
