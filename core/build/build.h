#pragma once

#include "core/job/context.h"
#include "core/plan/plan.h"

namespace opwright {

struct BuildResult {
    QString wheel; ///< Empty if an op failed, unless the plan skips those.
    QList<OpResult> ops;
};

/// Builds the plan's ops from a fresh copy of `source`. Throws Failure for what concerns all ops.
BuildResult buildWheel(const Plan& plan, const QString& source, JobContext& context);

/// The variables under which DeepSpeed's setup.py builds the plan's ops and no others.
Variables buildEnvironment(const Plan& plan);

/// What an engine gets: the source is in `folder`/src, and the wheel goes to `folder`/dist.
struct Workshop {
    const Plan& plan;
    JobContext& context;
    QString folder;
    Variables variables;

    QString path(const QString& name) const { return folder + '/' + name; }
};

/// The ops that an engine could not build, with the reasons.
using OpFailures = QMap<QString, Findings>;

/// The flags that the plan's corrections add to an op's link.
QStringList correctedLinkFlags(const Plan& plan, const QString& op);

} // namespace opwright
