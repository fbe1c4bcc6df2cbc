#pragma once

#include "core/job/job_context.h"
#include "core/model/loan.h"

namespace opwright {

/// A Lender's work. If they cannot be had, the log says why and the loan is empty: pip would try
/// the build without them too.
Loan lendForBuild(const QStringList& lines, const QString& folder, const Plan& plan,
                  JobContext& context);

} // namespace opwright
