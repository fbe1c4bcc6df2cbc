#pragma once

#include "core/model/rollback.h"

namespace opwright {

// Both undo the last install of `package`, or without one an interrupted change or else the last
// one.

/// Throws Failure if there is nothing to undo, or if that would not give back what was there.
Rollback planRollback(const Environment& environment, const QString& package = {});
/// Deletes an environment that a setup has made, and undoes these changes to its project. A kill
/// leaves it marked as half made.
void removeEnvironment(const Environment& environment, const QStringList& projectJournals);

/// Needs no network. It refuses an environment that has changed since it was probed.
void rollBack(const Environment& environment, const QString& package = {});

} // namespace opwright
