#pragma once

#include "core/model/declaration.h"
#include "core/model/setup_choices.h"

namespace opwright {

/// The files in a folder that say what its project needs.
struct DeclaringFiles {
    ProjectKind kind = ProjectKind::Requirements;
    QStringList chosen; ///< The leading one first. Empty if the folder has none.
    QStringList unused;
    QString lockFile;
};

/// Whether the folder has any such file.
bool declaresPackages(const QString& folder);

/// Takes the files that the user has named, or else a lock file, or else the usual ones.
/// `prefersConda` decides between environment.yml and the others where the target does. Throws
/// Failure where the user has to choose.
DeclaringFiles chooseDeclaringFiles(const QString& folder, const SetupChoices& choices,
                                    std::optional<bool> prefersConda);

/// Whether the file is one of a project's that declare packages, by its name.
bool isDeclaringFile(const QString& path);

} // namespace opwright
