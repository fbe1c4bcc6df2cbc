#pragma once

#include "core/install/journal.h"

namespace opwright {

/// Tidies the folder of a journal that will never be rolled back. The files that it saved stay,
/// under their own names, unless they are bytecode or are exactly what Opwright once installed. So
/// a release from elsewhere, or a patch, outlives any number of installs. An empty folder is
/// removed.
void keepOnlyUsersFiles(const Journal& journal, const QString& folder);

} // namespace opwright
