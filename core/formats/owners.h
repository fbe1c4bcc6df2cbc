#pragma once

#include <QMap>
#include <QStringList>

namespace opwright {

// Paths here are relative to site-packages.

/// The distribution that lists each file, by the file.
using Owners = QMap<QString, QString>;

/// The paths that an installed distribution lists, other than the named ones.
Owners othersListing(const QStringList& paths, const QString& sitePackages,
                     const QStringList& ownNames);

/// The files in the text of a wheel's RECORD that would replace other distributions' files with
/// something else.
Owners overwrittenBy(const QString& record, const QString& sitePackages, const QString& ownName);

/// Every file that the distribution with this metadata entry lists. Not all installers list any.
QStringList filesListedBy(const QString& metadata);

} // namespace opwright
