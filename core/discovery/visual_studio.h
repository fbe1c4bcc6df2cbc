#pragma once

#include "core/base/host.h"
#include "core/model/machine.h"

namespace opwright {

/// Every side-by-side toolset of every Visual Studio and Build Tools, the newest first.
QList<Compiler> findMsvcToolsets(const Context& context);
/// Takes a cl.exe or a toolset's folder. Nothing unless it is laid out as Visual Studio does.
std::optional<Compiler> inspectMsvc(const QString& path);

} // namespace opwright
