#pragma once

#include "core/base/host.h"
#include "core/model/environment.h"
#include "core/model/machine.h"

namespace opwright {

/// The newest releases of torch after that one which the user's index has for this Python. None if
/// it does not answer.
QList<ListedTorch> torchListedAfter(const Version& known, const Environment& base,
                                    const Context& context);

} // namespace opwright
