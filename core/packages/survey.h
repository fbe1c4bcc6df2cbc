#pragma once

#include "core/base/host.h"
#include "core/model/origin.h"
#include "package_spec.h"

namespace opwright {

// Both throw Failure, and run none of the source's code.

/// The origin of a path or a git address. A repository's commit is put into the cache.
Origin fetchOrigin(const PackageSpec& spec, const QString& python, const Context& context);

/// Widens `origin` to the repository around a folder whose setup.py reaches out of it.
Survey surveySource(Origin& origin, const QString& python, const Context& context);

} // namespace opwright
