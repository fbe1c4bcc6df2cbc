#pragma once

#include "core/discovery/inventory.h"
#include "swap.h"

namespace opwright {

/// As pip compares them: "Py_CPUinfo" gives "py-cpuinfo".
QString normalisedName(const QString& name);
/// The .dist-info, .egg-info and .egg-link entries of a folder, by normalised name.
QMultiMap<QString, QString> distributionsIn(const QString& folder);
/// These change whenever an installer replaces one of the named distributions.
QStringList recordFingerprints(const QString& folder, const QStringList& names);
/// The paths in the text of a RECORD file.
QStringList pathsInRecord(const QString& record);

/// The site-packages folders that pip or uv has made below `prefix`.
QStringList stagedPackageFolders(const QString& prefix);

/// The swap that puts what pip or uv installed with `--prefix folder/new` into the environment, in
/// place of the same distributions, whichever installer made those. Throws Failure.
Swap planSwap(const Environment& environment, const QString& folder);

} // namespace opwright
