#pragma once

#include "core/model/gpu.h"
#include "core/model/package.h"
#include "core/model/request.h"

namespace opwright {

/// Throws Failure for a name that is no op or preset of the package.
void validateOps(const Wanted& wanted, const Package& package);
/// Throws Failure for a value that no machine could accept.
void validate(const ToolChoices& tools, const Wanted& wanted, const Package& package);

/// "H100 sm_86,8.6" gives {"8.6", "9.0"}, and "native" those of `gpus`. Throws Failure, which names
/// `variable` if there is one.
QStringList parseArchitectures(const QString& text, const QString& variable = {},
                               const QList<Gpu>& gpus = {});

} // namespace opwright
