#pragma once

#include "core/base/host.h"
#include "core/model/installed.h"
#include "core/model/package.h"

namespace opwright {

struct ExaminedWheel {
    QString sha256;
    WheelContents contents;
};

/// Hashes and inspects a wheel, or repeats what an earlier command found while the file is
/// unchanged. Throws Failure as `inspectWheel` does.
ExaminedWheel examineWheel(const QString& wheel, const Package& package, const Host& host);

} // namespace opwright
