#pragma once

#include "core/model/finding.h"

namespace opwright {

/// Gives a package's failure to import, if a proof has found one, its cause and so its fix. It is
/// an error unless this machine cannot tell, or the user has left the requirements out.
Findings withImportJudged(Findings ofProof, bool lacksRequirements = false);

} // namespace opwright
