#pragma once

#include "core/model/situation.h"

namespace opwright {

/// Gives a package from an index its version, unless it has one. The version stays empty where the
/// index is to pick the newest.
void chooseRelease(Situation& situation);
/// Why that release will not do: by the recipe's limits for `combination`, or by the user's.
QList<Limit> limitsOn(const Situation& situation, const QString& release, Combination combination);
/// The limits that the user's configuration and constraints set.
QList<Limit> usersLimitsOn(const Situation& situation, const QString& release);
/// Whether the installed packages that require this one accept that release.
bool othersAccept(const QString& release, const Situation& situation);
/// The newest proven release without a limit, if possible one that the installed packages accept;
/// empty if there is none.
QString suitableRelease(const Situation& situation, const Combination& combination);

} // namespace opwright
