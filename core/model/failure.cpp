#include "failure.h"

#include "core/base/cancel.h"
#include "core/base/files.h"

namespace opwright {

Failure currentFailure()
{
    try {
        throw;
    } catch (const Failure& failure) {
        return failure;
    } catch (const Cancelled&) {
        return Failure(makeFinding(Cause::Cancelled), Status::Cancelled);
    } catch (const WriteError& error) {
        return error.lacksRoom ? Failure(Cause::DiskFull, fact::detail(error.path))
                               : Failure(Cause::CacheDirNotWritable, fact::path(error.path));
    } catch (const std::exception& error) {
        return Failure(Cause::InternalError, fact::detail(error.what()));
    } catch (...) {
        return Failure(Cause::InternalError, fact::detail("?"));
    }
}

std::optional<Failure> failureOf(const std::function<void()>& action)
{
    try {
        action();
        return std::nullopt;
    } catch (const Cancelled&) {
        throw;
    } catch (...) {
        return currentFailure();
    }
}

std::optional<Accelerator> chosenAccelerator(const QString& name)
{
    if (acceleratorNamed(name) == Accelerator::Other)
        throw badInput(Cause::BadOptionValue, fact::option("--accelerator") + fact::value(name) +
                                                  fact::allowed("cuda, cpu"));
    return acceleratorNamed(name);
}

void addingFacts(const Facts& facts, const std::function<void()>& action)
{
    try {
        action();
    } catch (Failure& failure) {
        failure.finding.facts = facts + failure.finding.facts;
        throw;
    }
}

void throwFirstError(const Findings& findings)
{
    if (hasError(findings))
        throw Failure(errorsAmong(findings).first());
}

} // namespace opwright
