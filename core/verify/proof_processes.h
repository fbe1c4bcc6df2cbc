#pragma once

#include "core/runtime/job_context.h"

namespace opwright {

constexpr int secondsPerProof = 600;

/// Gives each request to `task` in a process of its own, and reports each op as it ends. The first
/// processes start before `whenStarted` is called, and look at the ops only after it has returned.
QList<OpResult> runProofs(const QString& task, const QList<QJsonObject>& requests, Command python,
                          const Machine& machine, JobContext& context,
                          const std::function<void()>& whenStarted);

} // namespace opwright
