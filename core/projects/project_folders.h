#pragma once

#include "core/base/host.h"
#include "core/model/project.h"

namespace opwright {

/// The folder of the project that this one lies in; empty if there is none.
QString projectAround(const QString& folder, const Host& host);
/// The one whose tool looks after the environment, or else the named one, or else the one that it
/// lies in. It has only the names of its files.
std::optional<Project> findProject(const Environment& environment, const QString& named,
                                   const Host& host);
/// The projects of uv, Poetry and pixi in that very folder, with only the names of their files.
QList<Project> projectsOfToolsIn(const QString& folder);
/// The nearest that have a lock file, or else the nearest at all. A member of a workspace has its
/// lock file further up.
QList<Project> lockedProjectsAround(const QString& start);

/// Where Poetry keeps the environments that are not in their projects.
QString poetryEnvironmentsFolder(const Host& host);
/// The environments that the lock file's tool keeps for the project in that folder or above it, in
/// the order in which it would take them. They may not exist yet.
QStringList environmentsOfLock(const QString& folder, const Host& host);
QString poetryEnvironmentsIn(const QString& configToml);

} // namespace opwright
