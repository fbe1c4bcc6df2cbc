#pragma once

#include "core/model/inventory.h"
#include "core/model/requirement.h"

namespace opwright {

/// The .dist-info, .egg-info, .egg-link and .egg entries of a folder, by normalised name.
QMultiMap<QString, QString> distributionsIn(const QString& folder);

/// Of lines as a requirements file or METADATA has them. Those with a marker are left out.
QList<Demand> demandsIn(const QString& text, const QString& by);
/// The Requires-Dist lines of that file.
QList<Demand> demandsInMetadata(const QString& file, const QString& by);

/// These change whenever an installer replaces one of the named distributions.
QStringList recordFingerprints(const QString& folder, const QStringList& names);

/// Changes when a distribution is added to the folder, removed, or given another version.
QString packagesFingerprint(const QString& folder);
/// "name version" of each distribution whose metadata is among these relative paths.
QStringList releasesAmong(const QStringList& paths);

/// The address in a direct_url.json, as pip takes it, with its commit and its subdirectory.
QString addressIn(const QJsonValue& directUrl);

/// The paths in the text of a RECORD file.
QStringList pathsInRecord(const QString& record);

/// Whether a file in one of these folders comes and goes with Opwright's installs of the package.
bool isPartOfInstall(const QString& path, const QStringList& folders, const QString& package);
/// The folders' other entries.
QStringList entriesBeside(const QString& package, const QStringList& folders);

} // namespace opwright
