#pragma once

#include "core/model/assessment.h"
#include "core/runtime/host.h"

namespace opwright {

/// The one that Opwright builds unless it is told otherwise, from its folder in ops/.
const Package& defaultPackage();
/// Without its ops and releases, which a scan does not need.
Package packageOutline();

/// What a configuration file loads and which releases reject it, by the package's rules. Throws
/// Failure.
Configuration readConfiguration(const QString& path, const Package& package);
/// The files in a project that are named like configurations, and whose settings matter to a build.
QStringList configsInProject(const QString& project, const Package& package);

/// Throws Failure if it is no name, path or git address. A name that is also a source's folder here
/// means the folder.
PackageSpec parsePackageSpec(const QString& text);

/// An extension of which only the name is known.
Package extensionNamed(const QString& name);
/// The same with its source, and with its recipe: the user's, the source's own, or Opwright's.
/// Throws Failure.
Package extensionFrom(const PackageSource& source, const Host& host);
/// The release that its recipe was last proven with; empty if it has none. Throws Failure if the
/// index has an unrelated project under that name.
QString releaseToFetch(const QString& name, const Host& host);

} // namespace opwright
