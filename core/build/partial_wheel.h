#pragma once

#include "core/job/context.h"
#include "core/plan/plan.h"

namespace opwright {

/// The ops that have not failed, and that load none which has.
QStringList survivorsAmong(const QList<OpResult>& ops, const Plan& plan);

/// Delivers a copy of the wheel that has only those, and marks the others as failed. Nothing is
/// compiled. Returns its path, which is empty if no op survives. Throws Failure.
QString deliverWithoutFailed(const QString& wheel, QList<OpResult>& ops, const Plan& plan,
                             JobContext& context);

} // namespace opwright
