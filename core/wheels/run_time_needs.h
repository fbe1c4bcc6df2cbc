#pragma once

#include "core/job/job_context.h"

namespace opwright {

// What a finished wheel must require besides what its own metadata says.

/// The flags that let a module find NVIDIA's libraries in the environment that it is installed in.
/// None where torch brings them all. `module` is empty if it is not known yet.
QStringList flagsForCudaLibraries(const QString& module, const PackagePlan& plan);

/// NVIDIA's packages of the libraries that the wheel's modules load, where neither torch nor the
/// system has them.
QList<Requirement> cudaLibrariesNeededBy(const QString& wheel, const PackagePlan& plan,
                                         const Context& context);

/// The wheel, or a copy in `folder` that also has these requirements. If it is to be pinned, it
/// also requires its torch and has a version that no index has. Throws Failure.
QString withRunTimeNeeds(const QString& wheel, const QList<Requirement>& needs,
                         const QString& folder, const PackagePlan& plan, JobContext& context);

} // namespace opwright
