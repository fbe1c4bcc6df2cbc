#pragma once

#include "core/job/job_context.h"

namespace opwright {

/// What a wheel's name does not say: its ops, and what they were built for.
QJsonObject manifestOf(const PackagePlan& plan);
/// As in torch2.11.cu130.h1a2b3c4d.
QString localVersionOf(const PackagePlan& plan, const QString& hash);

/// This processor's instructions that another may lack.
QStringList optionalInstructionsOf(const Machine& machine);

/// Writes the wheel anew in `folder`, with its manifest, its proof and a local version that differs
/// between builds. Returns the new wheel. Throws Failure.
QString stampWheel(const QString& wheel, const QJsonObject& manifest, const QString& folder,
                   const PackagePlan& plan, JobContext& context);

} // namespace opwright
