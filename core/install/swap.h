#pragma once

#include "core/formats/owners.h"
#include "core/store/journal.h"

namespace opwright {

struct SwapPlace {
    QString sitePackages;
    QString folder; ///< The swap's own, with the staged files in "new".

    /// Where `outgoing[index]` is kept.
    QString savedPath(qsizetype index) const { return folder + "/old/" + QString::number(index); }
};

// A swap only renames, so it needs no room and keeps the old files as they were. How far it got
// shows in which files exist, so it can be reverted from any point, and so can an interrupted
// revert.
//
// Files move one by one, as overlayfs cannot rename a folder of a container's image.
//
// Both throw Failure. `moved` is called after each file.
void applySwap(
    const Swap& swap, const SwapPlace& place, const std::function<void()>& moved = [] {});
void revertSwap(
    const Swap& swap, const SwapPlace& place, const std::function<void()>& moved = [] {});

/// A file's size and hash, or where it leads if it is a link. Empty if it is not there.
QString checksumOfEntry(const QString& path);
bool isBytecode(const QString& path);

/// What Python has compiled from this file; nothing unless it is a .py file.
QStringList bytecodeOf(const QString& source);

/// The site-packages folders that pip or uv has made below `prefix`.
QStringList stagedPackageFolders(const QString& prefix);

/// The swap that puts what pip or uv installed with `--prefix folder/new` into the environment, in
/// place of the same distributions, whichever installer made those. Throws Failure.
Swap planSwap(const Environment& environment, const QString& folder);

/// The files of other distributions that it would replace with something else.
Owners overwrittenBy(const Swap& swap, const SwapPlace& place);

/// Tidies the folder of a journal that will never be rolled back. The files that it saved stay,
/// under their own names, unless they are bytecode or are exactly what Opwright once installed. So
/// a release from elsewhere, or a patch, outlives any number of installs. An empty folder is
/// removed.
void keepOnlyUsersFiles(const Journal& journal, const QString& folder);

} // namespace opwright
