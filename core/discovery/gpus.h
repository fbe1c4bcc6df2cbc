#pragma once

#include "core/base/host.h"
#include "core/model/environment.h"
#include "core/model/machine.h"

namespace opwright {

/// Adds the GPUs that nvidia-smi lists and CUDA_VISIBLE_DEVICES leaves. `smi` is empty where there
/// is none.
void addGpus(const QString& smi, Machine& machine, const Context& context);
/// Asking torch takes seconds, so it is done only where nvidia-smi has left a doubt.
void askTorchForGpus(const Environment& environment, Machine& machine, const Context& context);
/// Asks Slurm, and looks at the image's variables. Empty if neither shows any.
Phrase signOfGpusElsewhere(const Context& context);
/// Adds the GPUs and the driver from nvidia-smi's lines of "name, capability, driver".
void readGpuListing(const QString& listing, Machine& machine);

} // namespace opwright
