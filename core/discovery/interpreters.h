#pragma once

#include "core/base/host.h"
#include "core/model/inventory.h"
#include "core/model/results.h"

namespace opwright {

/// One row per environment, read from files wherever they say enough. `onFound` sees each row
/// as soon as it is known; rows that need their program started come last. Each says how relevant
/// it is to the user.
QList<Interpreter> findInterpreters(const QString& project, const Context& context,
                                    const std::function<void(const Interpreter&)>& onFound = {});
/// The first torch in these folders of packages, as far as its files tell.
std::optional<TorchBuild> torchFromFiles(const QStringList& folders);
/// What a dropped or typed path is, by its name and its files. Runs nothing.
PathMeaning meaningOfPath(const QString& path);

} // namespace opwright
