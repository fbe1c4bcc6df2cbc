#pragma once

#include <QLockFile>
#include <QString>
#include <QTemporaryDir>

namespace opwright {

/// A place for what can be made again. Follows OPWRIGHT_HOME; nothing is created.
QString cachePath(const QString& name = {});
/// A place for what users would miss.
QString dataPath(const QString& name);

/// Where a fix puts a toolkit, compiler or library. It goes with the cache.
QString ownToolPath(const QString& name);
/// Makes way for a tool, which discovery passes over until it is marked complete. Throws Failure if
/// the folder is someone else's.
void beginOwnTool(const QString& folder);
void markOwnToolComplete(const QString& folder);
void removeOwnTool(const QString& folder);
/// Complete or not. OPWRIGHT_HOME may be a folder in which the user keeps tools too.
bool isOwnTool(const QString& folder);
/// The complete ones whose names match a wildcard pattern.
QStringList ownTools(const QString& pattern);

/// A private folder in the cache, removed with this object. Those of killed runs are swept up.
class ScratchFolder {
public:
    ScratchFolder();
    QString path(const QString& name = {}) const;

private:
    QTemporaryDir m_folder;
    QLockFile m_lock;
};

/// Returns whether a running job still holds one.
bool removeAbandonedScratchFolders();
/// Without those of the user that are named like them.
QStringList scratchFolders();

} // namespace opwright
