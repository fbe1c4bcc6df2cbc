#pragma once

#include "core/formats/tables.h"
#include "core/model/machine.h"
#include "core/model/project.h"

namespace opwright {

/// The newest torch that this Python, the driver and the GPUs can run. One that an installed
/// toolkit can compile for comes first.
std::optional<TorchOffer> chooseTorch(const Version& python, const Machine& machine,
                                      const QString& limits = {});
/// Chooses within what the project allows, or else the very one that it names. Nothing either if it
/// does not allow that Python.
std::optional<TorchOffer> chooseTorchFor(const Project& project, const Version& python,
                                         const Machine& machine);
/// The minor version of Python to fetch: `wished` if any torch suits it, or else one that the best
/// torch suits. Null if there is none.
Version choosePython(const Project& project, const Machine& machine, const Version& wished);
/// The minor versions of Python that the newest torch in the table has wheels for, newest first.
QList<Version> pythonsOnOffer();
/// What a venv made from `base` in `folder` will look like once it has this torch.
Environment predictEnvironment(const Environment& base, const QString& folder,
                               const TorchOffer& torch);

} // namespace opwright
