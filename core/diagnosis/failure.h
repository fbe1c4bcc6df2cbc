#pragma once

#include "finding.h"

#include <exception>
#include <utility>

namespace opwright {

/// The program's exit statuses.
enum class Status { Done = 0, Failed = 1, BadInput = 2, Cancelled = 130 };

/// Ends a job with an explanation.
struct Failure : std::exception {
    explicit Failure(Finding cause, Status exitStatus = Status::Failed)
        : finding(std::move(cause)), status(exitStatus)
    {
    }

    Finding finding;
    Status status;
};

inline Failure badInput(const QString& key, const Facts& facts = {})
{
    return Failure(makeFinding(key, facts), Status::BadInput);
}

inline void throwFirstError(const Findings& findings)
{
    for (const Finding& finding : findings) {
        if (finding.severity == Severity::Error)
            throw Failure(finding);
    }
}

} // namespace opwright
