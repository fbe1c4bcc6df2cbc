#pragma once

#include "core/model/environment.h"

namespace opwright {

/// The .dist-info, .egg-info, .egg-link and .egg entries of a folder, by normalised name.
QMultiMap<QString, QString> distributionsIn(const QString& folder);

/// What the lines of a requirements file ask of any Python. Lines with a marker are left out.
QList<Demand> demandsIn(const QString& text, const QString& by);
/// The Requires-Dist lines in the text of a METADATA file, as they are written.
QStringList requirementsInMetadata(const QString& text);
/// What the Requires-Dist lines in that file ask of any Python.
QList<Demand> demandsInMetadata(const QString& file, const QString& by);

/// These change whenever an installer replaces one of the named distributions.
QStringList recordFingerprints(const QString& folder, const QStringList& names);

/// Changes when a distribution is added to the folder, removed, or given another version.
QString packagesFingerprint(const QString& folder);
/// "name version" of each distribution whose metadata is among these relative paths.
QStringList releasesAmong(const QStringList& paths);

/// The address in a direct_url.json, as pip takes it, with its commit and its subdirectory.
QString addressIn(const QJsonValue& directUrl);

/// The files that Opwright has put into the checkout of the editable install with this metadata
/// entry, by their names in its wheel.
QMap<QString, QString> filesInPlaceOf(const QString& metadata);

/// A file's SHA-256 as a RECORD file writes it.
QString recordedHashOf(const QString& path);
/// The paths in the text of a RECORD file.
QStringList pathsInRecord(const QString& record);

/// The folders' entries, without those that come and go with Opwright's installs of these packages.
QStringList entriesBeside(const QStringList& packages, const QStringList& folders);

} // namespace opwright
