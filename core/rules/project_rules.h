#pragma once

#include "core/model/file_change.h"
#include "core/model/plan.h"

namespace opwright {

/// Whether the install will also have the project keep its wheel.
bool pinsWheel(const Situation& situation);
/// What the project's files would do to the install, and what keeps them from being changed.
Findings judgeProject(const Situation& situation, const Toolchain& toolchain);
/// The lines that these edits take out and put in, and the files that they write or remove.
Phrases changesOfEdits(const QList<FileChange>& edits);

Phrases projectChangesOf(const PackagePlan& plan);

} // namespace opwright
