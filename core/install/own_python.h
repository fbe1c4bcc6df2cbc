#pragma once

#include "core/job/download_meter.h"
#include "core/store/scratch.h"

namespace opwright {

/// Where conda itself would look, as far as its variable and the user's .condarc say.
QString condaForgeAddress(const Host& host);

/// Downloads micromamba into `scratch`, for a machine that has neither conda nor a Python to run
/// conda's library. Returns the program. Throws Failure.
QString fetchMicromamba(const ScratchFolder& scratch, DownloadMeter& meter, JobContext& context);

/// Has `create` put that version of Python into a folder of Opwright's that outlives the cache,
/// unless a working one is there. Throws Failure.
void fillOwnPython(const QString& version, const Context& context,
                   const std::function<void(const QString& folder)>& create);

} // namespace opwright
