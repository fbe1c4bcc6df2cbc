#pragma once

#include "core/model/groundwork.h"
#include "offered.h"

namespace opwright {

/// A copy of a uv project's lock and manifests, for `uv export` to work on.
///
/// In the project itself, recent releases of uv would download every file that has no hash, for
/// all platforms. Releases also differ on whether an exported path starts at the lock or at the
/// output. Here each file has a hash, and the output lies beside the lock.
class ExportCopy {
public:
    /// Writes the copy into `folder`. Throws Failure.
    ExportCopy(const Declaration& declaration, QString folder);

    /// The project in the copy, which may be a member of its workspace.
    QString projectFolder() const { return m_project; }
    QString outputFile() const { return m_folder + "/pylock.toml"; }
    /// The entries of the output, as they hold for the real project. Throws Failure.
    QList<Offered> entries() const;

private:
    QString m_root;
    QString m_folder;
    QString m_project;
};

} // namespace opwright
