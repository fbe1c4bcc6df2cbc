#pragma once

#include "core/base/host.h"
#include "core/model/machine.h"

namespace opwright {

// These read files, and run nothing.

/// The packages in these folders that have code compiled against torch, or a record of their build.
/// `recordedFolders` has the folders of the latter by name.
QMap<QString, InstalledPackage> installedPackagesIn(const QStringList& folders,
                                                    const QMap<QString, QString>& recordedFolders,
                                                    const Host& host);
/// One package that has just been put into that folder.
InstalledPackage installedPackageIn(const QString& sitePackages, const QString& name);
/// The folder, archive or git address that pip or uv has noted in that metadata entry. Empty says
/// nothing: the package can be an index's, or have come any other way.
QString originOf(const QString& metadata);
/// Notes why the package no longer suits this torch or this machine, if its files show that.
void noteMisfit(InstalledPackage& package, const std::optional<TorchBuild>& torch,
                const Machine& machine);

} // namespace opwright
