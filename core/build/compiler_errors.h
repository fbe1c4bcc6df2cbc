#pragma once

#include "build.h"

namespace opwright {

/// An error of gcc, clang, nvcc or cl as "FILE:LINE:COLUMN: error: TEXT", which IDE consoles make
/// clickable. Nothing for any other line.
std::optional<QString> clickableError(const QString& line);

/// The work folder goes with the job, so errors in `output` are pointed at files that stay: the
/// user's own checkout, or else a copy beside the log.
QString withLastingPaths(const QString& output, const Workshop& workshop);

} // namespace opwright
