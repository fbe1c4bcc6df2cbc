#include "environment_rules.h"

#include "core/base/text.h"
#include "installed_rules.h"
#include "requirements.h"

namespace opwright {
namespace {

bool willInstall(const QList<Requirement>& missing, const QString& name)
{
    return mapped(missing, &Requirement::name).contains(name);
}

Findings judgeTorch(const Environment& environment, const TorchBuild& torch,
                    const QList<Requirement>& missing)
{
    const auto facts = fact::torch(torch.version) + fact::python(environment.python) +
                       fact::path(torch.headerRoot) + fact::detail(torch.buildHelpersError);
    Findings findings;
    if (!torch.hip.isEmpty())
        findings << makeFinding(Cause::RocmUnsupported, facts);
    if (torch.isForIntelGpus)
        findings << makeFinding(Cause::XpuUnsupported, facts);
    if (!torch.hasHeaders)
        findings << makeFinding(Cause::TorchHeadersMissing, facts);
    if (!torch.buildHelpersError.isEmpty() && !willInstall(missing, "setuptools") &&
        !willInstall(missing, "packaging")) {
        const bool bySetuptools = torch.buildHelpersError.contains("pkg_resources");
        findings << (bySetuptools ? makeFinding(Cause::SetuptoolsTooNew, facts)
                                  : makeFinding(Cause::TorchImportFailed, facts));
    }
    return findings;
}

Findings judgeForCompiling(const Situation& situation, const QList<Requirement>& missing)
{
    const Environment& environment = situation.environment;
    Findings findings;
    if (environment.torch)
        findings += judgeTorch(environment, *environment.torch, missing);
    const bool usesNinja = situation.usesStockEngine() && situation.machine.isWindows;
    if (usesNinja && !environment.hasWorkingNinja && !willInstall(missing, "ninja"))
        findings << makeFinding(Cause::NinjaMissing, fact::python(environment.python));
    if (situation.usesStockEngine() &&
        environment.prefix.contains(QRegularExpression(R"(\$[A-Za-z_]|[{}])")))
        findings << makeFinding(Cause::PathLooksLikeVariable, fact::path(environment.prefix));
    if (environment.base.isEmbedded && situation.usesStockEngine()) {
        findings << makeFinding(Cause::EmbeddedPythonStock);
    } else if (!environment.headers.areThere) {
        const QString minor = majorMinor(environment.version).toString();
        findings << makeFinding(Cause::PythonHeadersMissing,
                                fact::version(minor) + fact::path(environment.headers.folder));
    }
    return findings;
}

} // namespace

Findings installProblem(const Situation& situation, const QStringList& names)
{
    const Environment& environment = situation.environment;
    const auto facts = fact::python(environment.python) + fact::path(environment.sitePackages);
    if (environment.installer.externallyManaged)
        return {makeFinding(Cause::EnvironmentExternallyManaged, facts)};
    if (!environment.installer.writable)
        return {makeFinding(Cause::EnvironmentReadOnly, facts)};
    if (!environment.hasPip() && environment.installer.bundledPip.isEmpty() &&
        situation.machine.programs.uv.isEmpty())
        return {makeFinding(Cause::PipMissing, facts)};
    for (const QString& name : names) {
        if (environment.installer.unwritablePackages.contains(name))
            return {makeFinding(Cause::EnvironmentReadOnlyPackage, facts + fact::package(name))};
    }
    return {};
}

Findings torchProblem(const Environment& environment, const Machine& machine)
{
    if (environment.torch)
        return {};
    const bool lacksPackage = environment.torchError.contains("No module named");
    const auto facts =
        fact::python(environment.python) + fact::detail(environment.torchError) +
        fact::installed(lacksPackage ? environment.packages.value("torch") : QString());
    // torch for CUDA maps about 4 GiB of libraries.
    if (const qint64 limit = machine.resources.addressSpace;
        !environment.torchError.isEmpty() && limit > 0 && limit < (8LL << 30))
        return {makeFinding(Cause::TorchImportFailedLimit, facts + fact::size(sizeText(limit)))};
    return {environment.torchError.isEmpty() ? makeFinding(Cause::TorchNotInstalled, facts)
                                             : makeFinding(Cause::TorchImportFailed, facts)};
}

Findings openInstallProblem(const Environment& environment)
{
    if (environment.history.openInstall == OpenInstall::None)
        return {};
    const auto facts = fact::path(environment.prefix) + fact::python(environment.python);
    return {environment.history.openInstall == OpenInstall::Running
                ? makeFinding(Cause::EnvironmentBusy, facts)
                : makeFinding(Cause::InstallInterrupted, facts)};
}

Findings brokenRequirementProblem(const Environment& environment,
                                  const QList<Requirement>& replaced)
{
    Findings findings;
    for (const auto& [name, error] : environment.brokenRequirements.asKeyValueRange()) {
        if (!willInstall(replaced, name))
            findings << makeFinding(Cause::RequirementBroken,
                                    fact::package(name) + fact::detail(error) +
                                        fact::version(environment.packages[name]));
    }
    return findings;
}

Findings judgeEnvironment(const Situation& situation, const Toolchain& toolchain,
                          const QList<Requirement>& missing)
{
    const Environment& environment = situation.environment;
    if (environment.history.openInstall != OpenInstall::None)
        return openInstallProblem(environment);
    Findings findings = torchProblem(environment, situation.machine) + judgeInstalled(situation);
    const bool installs = situation.installs();
    const QList<PackageRequirement> requirements = requirementsFor(situation, toolchain);
    const QStringList needed =
        mapped(filtered(requirements,
                        [&](const PackageRequirement& each) { return installs || each.toBuild; }),
               &Requirement::name);
    findings += unmetTorchRequirements({requirements.begin(), requirements.end()},
                                       situation.requirementStates, environment);
    findings +=
        filtered(brokenRequirementProblem(environment, missing), [&](const Finding& finding) {
            return needed.contains(finding.facts.text(Fact::Package));
        });
    if (!situation.wheel)
        findings += judgeForCompiling(situation, missing);
    for (const Requirement& requirement : missing) {
        if (const FolderAhead* folder = environment.shadowOf(requirement.name)) {
            findings << makeFinding(
                Cause::PackageShadowedRequirement,
                factsOfShadow(*folder) + fact::package(requirement.name) +
                    fact::needed(shownRequirements({requirement})) +
                    fact::version(environment.packages.value(requirement.name)));
        }
    }
    if (installs || !missing.isEmpty())
        findings +=
            installProblem(situation, mapped(missing, &Requirement::name)
                                          << (installs ? situation.package.name : QString()));
    if (installs && !environment.installer.allowsPrograms)
        findings << makeFinding(Cause::EnvironmentNoexec, fact::path(environment.prefix));
    const bool lacksAvx512 = !situation.machine.system.processorFeatures.contains("avx512bw");
    const bool lacksAvx2 = !situation.machine.system.processorFeatures.contains("avx2");
    const QString& level = toolchain.cpuLevel;
    if (!level.isEmpty() && situation.machine.system.processor.startsWith("arm"))
        findings << makeFinding(Cause::CpuSimdFlagMismatchArm, fact::level(level));
    else if (installs &&
             ((level == "x86-64-v4" && lacksAvx512) || (level == "x86-64-v3" && lacksAvx2)))
        findings << makeFinding(Cause::CpuSimdFlagMismatchLevel, fact::level(level));

    if (!missing.isEmpty() && environment.torch && situation.request.newEnvironment.isEmpty())
        findings << makeFinding(Cause::BuildToolsMissing,
                                fact::packages(shownRequirements(missing)));
    return findings;
}

} // namespace opwright
