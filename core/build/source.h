#pragma once

#include "core/job/context.h"
#include "core/plan/plan.h"

namespace opwright {

// All of these throw Failure.

/// The release in a source archive or checkout, which is read to its end but not unpacked.
Version releaseOfSource(const QString& python, const QString& source, const CancelToken& cancel);

/// The user's own source, or the source distribution that their index has, which may be cached.
QString obtainSource(const Plan& plan, JobContext& context);

/// Makes a private copy in `destination`; the source itself stays untouched.
void unpackSource(const QString& python, const QString& source, const QString& destination,
                  const CancelToken& cancel);

} // namespace opwright
