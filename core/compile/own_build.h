#pragma once

#include "core/python/python_task.h"
#include "wheel_build.h"

namespace opwright {

/// What the task "driver" is told about the package's back end.
QJsonObject backendOf(const Package& package);

/// The driver's next message, but for the questions that a package's build has on the way, which
/// this answers. Throws Failure where the build lacks a source.
std::optional<QJsonObject> nextOfBuild(PythonTask& driver, WheelBuild& build);

/// Why a package's own script or back end has failed.
Finding failureOfScript(const ProcessResult& script, Cause otherwise, const Facts& facts,
                        const PackagePlan& plan);

} // namespace opwright
