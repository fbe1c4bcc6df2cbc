#pragma once

#include "core/model/fix.h"

namespace opwright {

/// The fixes that the finding's facts allow, the best first. A fix that names a fact which is not
/// known is left out.
QList<Fix> fixesOf(const Finding& finding);
/// The findings' applicable fixes in their order, each once.
QList<Offer> offersOf(const Findings& findings);
/// The best fix of each error, among the fixes that need no administrator, leave out no op and
/// break no package.
QList<Offer> recommendedOffers(const Findings& findings);
/// Lets an op's errors be met by leaving the op out, as a last resort.
void offerToDrop(Findings& findingsOfOp);

} // namespace opwright
