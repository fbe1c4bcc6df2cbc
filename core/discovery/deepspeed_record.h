#pragma once

#include "inventory.h"

namespace opwright {

/// The file in DeepSpeed's package in which its setup.py says what it built.
constexpr QLatin1StringView deepSpeedRecordName("git_version_info_installed.py");

/// Read, not imported: importing takes seconds, and fails where an answer is needed most.
InstalledDeepSpeed parseDeepSpeedRecord(const QString& record);

} // namespace opwright
