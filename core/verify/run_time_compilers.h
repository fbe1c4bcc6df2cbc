#pragma once

#include "core/base/host.h"
#include "core/model/environment.h"
#include "core/model/machine.h"
#include "core/model/run_time.h"

namespace opwright {

/// Has each compiler that the environment's packages use at run time build a small file, with the
/// tools that it would find once the user has activated the environment.
QList<RunTimeCompiler> tryRunTimeCompilers(const Environment& environment, const Machine& machine,
                                           const Context& context);

} // namespace opwright
