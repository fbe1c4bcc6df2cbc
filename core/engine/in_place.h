#pragma once

#include "core/job/job_context.h"
#include "core/model/file_change.h"
#include "core/model/plan.h"
#include "core/model/results.h"

namespace opwright {

/// What an editable install is made of.
struct InPlace {
    QString wheel;           ///< It has the metadata, and leads Python to the checkout.
    QList<FileChange> files; ///< The modules and all else that the checkout gains.
};

/// Splits the package's wheel, with the new one in `folder`. Throws Failure.
InPlace splitForCheckout(const PackagePlan& plan, const PackageResult& result,
                         const QString& folder, JobContext& context);

/// Where a script in the checkout would import its unbuilt package in place of the installed one.
Findings hiddenByCheckout(const PackagePlan& plan);

} // namespace opwright
