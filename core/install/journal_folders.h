#pragma once

#include "swap.h"

namespace opwright {

// Moving journals about, so that a kill at any moment leaves each of them whole or gone. All throw
// Failure.

void moveJournal(const QString& from, const QString& to);
/// To a folder of its own, which Opwright never deletes. Returns that.
QString setJournalAside(const QString& folder);

/// Undoes the open journal's swaps, but for those that are marked to stay or have been overtaken,
/// and ends it.
void revertOpenJournal(const Journal& journal, const QString& sitePackages);
QString stayingMark(const SwapPlace& place);
/// Whether another installer has replaced one of its packages. Until it has finished, the old ones
/// may be there still.
bool isOvertaken(const Swap& swap, const QString& sitePackages, Journal::Kind kind);

} // namespace opwright
