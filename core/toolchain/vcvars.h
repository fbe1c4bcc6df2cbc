#pragma once

#include "core/base/host.h"
#include "core/model/machine.h"

namespace opwright {

/// The variables that vcvarsall sets or changes for this toolset. Empty if it fails.
QMap<QString, QString> captureMsvcVariables(const Compiler& toolset, const Context& context);
/// Without what a developer prompt for another toolset has set.
Variables withoutMsvcVariables(Variables variables);

} // namespace opwright
