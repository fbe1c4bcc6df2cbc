#pragma once

#include "core/base/host.h"

#include <QTemporaryDir>

namespace opwright {

/// A private folder in the cache, removed with this object. Those of killed runs are swept up.
class ScratchFolder {
public:
    explicit ScratchFolder(const Host& host);
    QString path(const QString& name = {}) const;

private:
    QTemporaryDir m_folder;
    platform::FolderLock m_lock;
};

/// Points the variables for temporary files at `usual`. NVIDIA's tools for Windows open files by
/// names in the system's code page, so there a path that is not ASCII gives way to a folder that
/// is, which goes with this object.
class ToolsTemp {
public:
    ToolsTemp(const QString& usual, Variables& variables, const Host& host);

private:
    std::optional<QTemporaryDir> m_other;
};

/// Returns whether a running job still holds one.
bool removeAbandonedScratchFolders(const Host& host);
/// Without those of the user that are named like them.
QStringList scratchFolders(const Host& host);

} // namespace opwright
