#pragma once

#include "core/base/host.h"
#include "core/model/machine.h"

namespace opwright {

/// Nothing unless the folder has a working bin/nvcc.
std::optional<CudaToolkit> inspectToolkit(const QString& root, const Context& context);
/// The working ones, each once.
QList<CudaToolkit> inspectToolkits(const QStringList& roots, const Context& context);
/// Opwright's own, which a fix fetched as the others would not do; then from variables, PATH and
/// the standard folders, in that order.
QStringList systemToolkitRoots(const Context& context);
/// The toolkits that conda or pip put in an environment.
QStringList toolkitRootsIn(const QString& prefix, const QStringList& packageFolders);

} // namespace opwright
