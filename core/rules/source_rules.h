#pragma once

#include "core/model/finding.h"
#include "core/model/package.h"

namespace opwright {

/// What a package's files show before any of them is run.
Findings judgeSource(const Package& package);
Finding emptySubmodule(const Origin& origin, const QString& submodule);

} // namespace opwright
