#pragma once

#include "core/process/variables.h"
#include "inventory.h"

namespace opwright {

/// Every side-by-side toolset of every Visual Studio and Build Tools, the newest first.
QList<Compiler> findMsvcToolsets(const CancelToken& cancel);

/// Takes a cl.exe or a toolset's folder. Nothing unless it is laid out as Visual Studio does.
std::optional<Compiler> inspectMsvc(const QString& path);

/// The variables that vcvarsall sets or changes for this toolset. Empty if it fails.
QMap<QString, QString> captureMsvcVariables(const Compiler& toolset, const CancelToken& cancel);

/// Without what a developer prompt for another toolset has set.
Variables withoutMsvcVariables(Variables variables);

} // namespace opwright
