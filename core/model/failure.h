#pragma once

#include "accelerator.h"
#include "finding.h"

#include <functional>
#include <optional>

namespace opwright {

/// The program's exit statuses.
enum class Status { Done = 0, Failed = 1, BadInput = 2, Cancelled = 130 };

/// Ends a job with an explanation.
struct Failure : std::exception {
    explicit Failure(Finding cause, Status exitStatus = Status::Failed)
        : finding(std::move(cause)), status(exitStatus)
    {
    }
    template <Fact... given>
    explicit Failure(CauseWith<given...> cause, const Known<given...>& facts = {})
        : Failure(findingFromData(cause.cause, facts))
    {
    }

    Finding finding;
    Status status;
};

template <Fact... given>
Failure badInput(CauseWith<given...> cause, const Known<given...>& facts = {})
{
    return Failure(findingFromData(cause.cause, facts), Status::BadInput);
}

/// Whatever exception is being handled, of any type.
Failure currentFailure();
/// Runs `action` and returns what it failed with. Only cancelling goes on up.
std::optional<Failure> failureOf(const std::function<void()>& action);
/// The accelerator that the user has named; nothing for an empty name. Throws Failure for one that
/// Opwright does not support.
std::optional<Accelerator> chosenAccelerator(const QString& name);
/// Runs `action`. A Failure that it throws gains these facts, unless it has its own.
void addingFacts(const Facts& facts, const std::function<void()>& action);
void throwFirstError(const Findings& findings);

} // namespace opwright
