#pragma once

#include "core/model/finding.h"
#include "core/model/situation.h"

namespace opwright {

/// What a package's files show before any of them is run.
Findings judgeSource(const Situation& situation);
Finding emptySubmodule(const Origin& origin, const QString& submodule);
/// Why a build cannot have these files, which are given from the source's top.
Finding missingSources(const Package& package, const QStringList& files);

} // namespace opwright
