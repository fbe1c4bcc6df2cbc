#pragma once

#include <QMap>

namespace opwright {

/// As pip compares them: "Py_CPUinfo" gives "py-cpuinfo".
QString normalisedName(const QString& name);

/// The .dist-info, .egg-info and .egg-link entries of a folder, by normalised name.
QMultiMap<QString, QString> distributionsIn(const QString& folder);

/// These change whenever an installer replaces one of the named distributions.
QStringList recordFingerprints(const QString& folder, const QStringList& names);

/// Changes when a distribution is added to the folder, removed, or given another version.
QString packagesFingerprint(const QString& folder);
/// "name version" of each distribution whose metadata is among these relative paths.
QStringList releasesAmong(const QStringList& paths);

} // namespace opwright
