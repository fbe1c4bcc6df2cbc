#pragma once

#include "arguments.h"
#include "console.h"
#include "core/job/job.h"

namespace opwright::cli {

/// Throws Failure unless --yes or the user gives it.
void requireConsent(const Invocation& invocation, Console& console);
Status conclude(const JobResult& result, Console& console);

/// Shows the review, gets consent, and builds or installs, with fixes where they are wanted.
Status reviewAndRun(Assessment assessment, const Invocation& invocation, Console& console,
                    const CancelToken& cancel);
Status runRollback(const Invocation& invocation, Console& console, const CancelToken& cancel);

} // namespace opwright::cli
