#include "import_rules.h"

#include "core/base/text.h"

namespace opwright {
namespace {

Finding judgedImport(const Finding& failed, bool lacksRequirements)
{
    const QString detail = failed.facts.text(Fact::Detail);
    const auto says = [&](const char* pattern) {
        return detail.contains(QRegularExpression(pattern));
    };
    const auto as = [&](Cause cause, const Facts& more = {}) {
        return findingFromData(cause, failed.facts + more);
    };
    if (says(R"(would compile code|NVIDIA driver|libcuda\.so|active drivers|No CUDA GPUs)"))
        return as(Cause::PackageImportFailedUntried);
    if (says(R"(No module named '(imp|distutils|cgi|imghdr|audioop|pipes|asyncore)\b|)"
             R"(mutable default .* is not allowed|(from|module) 'collections'|'getargspec')"))
        return as(Cause::PackageImportFailedPython);
    if (says("No module named 'pkg_resources'"))
        return as(Cause::PackageImportFailedSetuptools);
    const QString other =
        captured(detail, R"((?:No module named '(?=\w+\.)|from '|module ')(torch\w*|numpy)['.])");
    if (!other.isEmpty() && other != failed.facts.text(Fact::Name).replace('-', '_'))
        return as(Cause::PackageImportFailedOutdated, fact::package(other));
    const QString module = captured(detail, R"(No module named '(\w+)')");
    if (module.isEmpty())
        return failed;
    return as(Cause::PackageImportFailedModule, fact::module(module))
        .withSeverity(lacksRequirements ? Severity::Warning : Severity::Error);
}

} // namespace

Findings withImportJudged(Findings ofProof, bool lacksRequirements)
{
    for (Finding& each : ofProof) {
        if (each.cause == Cause::PackageImportFailed)
            each = judgedImport(each, lacksRequirements);
    }
    return ofProof;
}

} // namespace opwright
