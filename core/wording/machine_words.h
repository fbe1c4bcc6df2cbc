#pragma once

#include "status_rows.h"

namespace opwright {

/// The major version of the newest CUDA that the driver runs; 0 if it runs none that is known.
int newestCudaOf(const DriverVersion& driver);
/// The GPU's row before anything is judged.
StatusRow gpuRowOf(const Machine& machine);
StatusRow rowAbout(Subject subject, Mark mark, const QString& value, const QString& detail = {},
                   const QString& path = {});

} // namespace opwright
