#pragma once

#include "context.h"
#include "core/diagnosis/failure.h"
#include "core/plan/plan.h"

namespace opwright {

struct JobResult {
    Status status = Status::Failed;
    QString wheel;
    bool createdEnvironment = false;
    bool installed = false;
    bool rolledBack = false; ///< The new DeepSpeed was in place, and has been taken out again.
    bool delivered = false;  ///< The wheel or the install stands, even if some ops are not in it.
    QList<OpResult> ops;
    Findings findings; ///< Those that belong to no single op.
    QString logFile;

    /// The ops' own, then the others, each once.
    Findings allFindings() const;
    /// The ops that could have been delivered without the ones that failed.
    QStringList survivors(const Plan& plan) const;
};

/// Carries out a plan that the user has agreed to. Failures come back in the result.
JobResult runJob(const Plan& plan, const JobObserver& observer, const CancelToken& cancel);

/// What another try starts from: the same choices, in the environment that the job may have made.
Situation situationAfter(const Plan& plan, const JobResult& result);

/// Proves the ops of whatever DeepSpeed is installed; all its prebuilt ones if `ops` is empty.
JobResult runVerification(const QString& python, const QStringList& ops,
                          const JobObserver& observer, const CancelToken& cancel);

} // namespace opwright
