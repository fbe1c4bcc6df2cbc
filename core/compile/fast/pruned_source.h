#pragma once

#include "scheduler.h"
#include "units.h"

namespace opwright {

/// Where a pruned unit's code is, in the work folder.
QString prunedSourceOf(const Unit& unit);

/// Preprocesses `source` with `command`, which is the compiler with the unit's flags, and writes
/// what the package's code can reach of it to prunedSourceOf(). Also writes the list of headers
/// that the compile would have. Threads may call it.
ProcessResult writePrunedSource(const Unit& unit, const QStringList& command, const QString& source,
                                const WheelBuild& build, const Step::Waiting& whileWaiting);

/// The flags that compile a pruned source, which already holds the headers that flags force.
QStringList flagsForPruned(const QStringList& flags, bool isCuda);

} // namespace opwright
