#pragma once

#include "wheel_build.h"

namespace opwright {

/// The cures that the build has needed, for the package's authors: the edits of its source, the
/// headers of Opwright's that it has used, and the flags in words. Empty if it has needed none.
QByteArray patchOf(const WheelBuild& build);

/// Beside the job's log. Returns the file, or nothing for an empty patch. Throws WriteError.
QString savePatch(const QByteArray& patch, const WheelBuild& build);

} // namespace opwright
