#pragma once

#include "core/model/rollback.h"

namespace opwright {

// Both undo the last install of `package`, or without one an interrupted change or else the last
// one.

/// Throws Failure if there is nothing to undo, or if that would not give back what was there.
Rollback planRollback(const Environment& environment, const QString& package = {});
/// Needs no network. It refuses an environment that has changed since it was probed.
void rollBack(const Environment& environment, const QString& package = {});

} // namespace opwright
