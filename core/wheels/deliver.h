#pragma once

#include "core/job/job_context.h"

namespace opwright {

/// Copies the wheel to the plan's output folder or else the cache, with its manifest and checksum
/// beside it. Returns the new path.
QString deliverWheel(const QString& wheel, QJsonObject manifest, const PackagePlan& plan,
                     const Host& host);
/// Delivers a copy of the wheel that has only the surviving ops, and marks the others as failed.
/// Nothing is compiled. Returns its path, which is empty if no op survives. Throws Failure.
QString deliverWithoutFailed(PackageResult& result, const PackagePlan& plan, JobContext& context);
/// Writes the wheel anew in `folder`, as repack.py takes the request, and returns its answer.
QJsonObject repack(const QString& wheel, QJsonObject request, const QString& folder,
                   const PackagePlan& plan, JobContext& context);

} // namespace opwright
