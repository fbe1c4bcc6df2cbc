#pragma once

#include "wheel_build.h"

namespace opwright {

// Some ops are parts of one module, each with source files of its own. A part is left out in the
// copy of the source, so that setup.py need not know of it and any engine can build the rest.

/// `path` is relative to the source.
bool isFileOf(const Op& part, const QString& path);
/// Puts the stand-in of each part that is left out into its first file, and empties its others.
/// Throws Failure if a part has no files.
void placeStandIns(const WheelBuild& build);
/// Whether that has left nothing to compile in the file, which is relative to the work folder.
bool wasEmptied(const QString& file, const WheelBuild& build);
/// Has the manifest say which parts each module of the built package holds.
void noteParts(const Package& built, QJsonObject& manifest);

} // namespace opwright
