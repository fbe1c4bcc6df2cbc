#include "log_checks.h"

#include "environment_rules.h"
#include "installed_rules.h"

namespace opwright {
namespace {

/// Where one message has several causes.
std::optional<Cause> refined(const Finding& finding, const Environment& environment)
{
    if (!environment.torch)
        return finding.is(Cause::BuildIsolationHidesTorch) && environment.torchError.isEmpty() &&
                       finding.severity == Severity::Error
                   ? std::optional(Cause::TorchNotInstalledLog)
                   : std::nullopt;
    const bool wantsCuda = finding.evidence.text.contains("cuda", Qt::CaseInsensitive);
    if (environment.torchCuda().isNull() &&
        (finding.is(Cause::CudaToolkitNotFound) ||
         (finding.is(Cause::BuiltForOtherTorch) && wantsCuda)) &&
        environment.torch->hip.isEmpty())
        return Cause::CpuOnlyTorchLog;
    if (finding.is(Cause::TorchNotInstalled) && finding.evidence.text.contains("compil"))
        return Cause::BuildIsolationHidesTorch;
    return std::nullopt;
}

/// What the environment has that the cause says it lacks.
std::optional<QString> evidenceAgainst(const Finding& finding, const Situation& here)
{
    const Environment& environment = here.environment;
    const auto installed = [&](const QString& name,
                               const QString& specifier = {}) -> std::optional<QString> {
        const QString version = environment.packages.value(name);
        if (version.isEmpty() || !satisfies(version, specifier) ||
            environment.brokenRequirements.contains(name))
            return std::nullopt;
        return name + ' ' + version;
    };
    if (finding.is(Cause::PydanticMismatch) && here.installed()) {
        const Version release = versionOf(here.installed()->version);
        return installed("pydantic", isOlder(release, Version(0, 11, 2)) ? "<2"
                                     : isOlder(release, Version(0, 15))  ? ""
                                                                         : ">=2");
    }
    if (finding.is(Cause::PythonPackageMissing) && !finding.facts.text(Fact::Module).contains('.'))
        return installed(normalisedName(finding.facts.text(Fact::Module)));
    if (finding.is(Cause::TorchNotInstalled) ||
        (finding.is(Cause::CpuOnlyTorch) && !environment.torchCuda().isNull()))
        return environment.torch ? installed("torch") : std::nullopt;
    if (finding.is(Cause::PackageNotInstalled))
        return installed(here.package.name);
    if (finding.is(Cause::PyCpuinfoMissing))
        return installed("py-cpuinfo");
    if (finding.is(Cause::Numpy2Incompatible))
        return installed("numpy", "<2");
    if (finding.is(Cause::SetuptoolsTooNew) && finding.evidence.text.contains("pkg_resources"))
        return installed("setuptools", "<70");
    return std::nullopt;
}

} // namespace

Findings checkedAgainst(const Findings& ofLog, const Situation& here)
{
    const Environment& environment = here.environment;
    Findings findings;
    Findings notes;
    for (Finding finding : ofLog) {
        if (const auto cause = refined(finding, environment)) {
            finding.cause = *cause;
        } else if (const auto evidence = evidenceAgainst(finding, here);
                   evidence && finding.severity == Severity::Error) {
            notes << makeFinding(Cause::CauseRuledOut,
                                 fact::name(idOf(finding.cause)) + fact::here(*evidence));
            finding.cause = Cause::UnknownError;
        }
        findings << finding;
    }
    const auto isExplained = [](const Finding& finding) {
        return !finding.is(Cause::UnknownError);
    };
    if (hasError(findings) && std::ranges::none_of(errorsAmong(findings), isExplained)) {
        Findings own = torchProblem(environment, here.machine);
        if (!findings.first().facts.has(Fact::OtherPackage))
            own += brokenRequirementProblem(environment, {}) + staleOpsProblem(here);
        findings = own + findings;
    }
    sortBySeverity(findings += notes);
    return findings;
}

} // namespace opwright
