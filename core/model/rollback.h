#pragma once

#include "file_change.h"
#include "project.h"

namespace opwright {

/// What taking a package's pins out of a project comes to.
struct PinRemoval {
    Project project;
    QString package;
    QString prefix; ///< The project's environment, which stays as it is.
    QList<FileChange> edits;
    bool locks = false;
    Phrases changes;
};

/// What undoing an environment's interrupted change, its last install or fix, or one package comes
/// to.
struct Rollback {
    Environment environment; ///< As it was when this was worked out.
    QString package;         ///< Empty for a whole change.
    QStringList removed;     ///< "name version" each.
    QStringList restored;
    QStringList kept; ///< The names of packages that have been changed or built upon since.
    bool isOfFix = false;
    std::optional<ProjectRollback> ofProject;
    /// The environment has been made anew, or changed by another tool.
    bool leavesEnvironment = false;
    /// A setup has made the environment, and nothing in it has changed since.
    bool removesEnvironment = false;

    /// Why nothing can be undone, if that is so.
    Findings findings() const
    {
        if (!ofProject || ofProject->changed.isEmpty())
            return {};
        return {
            makeFinding(Cause::RollbackRefusedProject,
                        fact::found(ofProject->changed) + fact::path(ofProject->journals.first()))};
    }
};

} // namespace opwright
