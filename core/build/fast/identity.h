#pragma once

#include "core/build/build.h"
#include "units.h"

namespace opwright {

/// Asks the compilers afresh: an upgrade behind a wrapper script leaves no other trace.
BuildIdentity identityOf(const Workshop& workshop);

/// Changes when the libraries that this link command finds would give another module.
QStringList librariesOf(const QStringList& link, const BuildIdentity& identity);

/// The include folders that are no part of the source, and are too large to scan.
QStringList trustedIncludeDirs(const Plan& plan);

} // namespace opwright
