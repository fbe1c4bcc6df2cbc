#pragma once

#include "core/base/cancel.h"
#include "core/base/host.h"

namespace opwright {

/// Makes way for a tool, which discovery passes over until it is marked complete. Throws Failure if
/// the folder is someone else's.
void beginOwnTool(const QString& folder);
void markOwnToolComplete(const QString& folder);
/// Begins the tool, has `fill` write it, and marks it complete, or else removes it. Jobs take
/// turns at that. Nothing happens if `isThere` once it is this one's turn.
void fillOwnTool(
    const QString& folder, const CancelToken& cancel, const std::function<void()>& fill,
    const std::function<bool()>& isThere = [] { return false; });
void removeOwnTool(const QString& folder);
/// Complete or not. OPWRIGHT_HOME may be a folder in which the user keeps tools too.
bool isOwnTool(const QString& folder);
/// The complete ones whose names match a wildcard pattern.
QStringList ownTools(const Host& host, const QString& pattern);
/// The folders of the complete Pythons.
QStringList ownPythons(const Host& host);

} // namespace opwright
