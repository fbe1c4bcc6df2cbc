#include "core/base/text.h"
#include "judges.h"
#include "requirements.h"
#include "rules.h"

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
    const bool usesNinja =
        situation.choices.method == BuildMethod::Stock && situation.machine.isWindows;
    if (usesNinja && !environment.hasWorkingNinja && !willInstall(missing, "ninja"))
        findings << makeFinding(Cause::NinjaMissing, fact::python(environment.python));
    if (situation.choices.method == BuildMethod::Stock &&
        environment.prefix.contains(QRegularExpression(R"(\$[A-Za-z_]|[{}])")))
        findings << makeFinding(Cause::PathLooksLikeVariable, fact::path(environment.prefix));
    if (environment.base.isEmbedded && situation.choices.method == BuildMethod::Stock) {
        findings << makeFinding(Cause::EmbeddedPythonStock);
    } else if (!environment.headers.areThere) {
        const QString minor = majorMinor(environment.version).toString();
        findings << makeFinding(Cause::PythonHeadersMissing,
                                fact::version(minor) + fact::path(environment.headers.folder));
    }
    return findings;
}

Findings judgeOwner(const InstalledPackage& installed)
{
    if (installed.isEditable())
        return {
            makeFinding(Cause::PackageEditable, fact::path(installed.folder.section('/', 0, -2)))};
    return installed.isFromConda ? Findings{makeFinding(Cause::PackageFromConda)} : Findings();
}

auto factsOfShadow(const FolderAhead& folder)
{
    return fact::path(folder.path) + fact::onPythonPath(folder.isOnPythonPath) +
           fact::inUserSite(!folder.isOnPythonPath);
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

Findings filesInUseProblem(const Environment& environment)
{
    if (environment.filesInUse.isEmpty())
        return {};
    return {makeFinding(Cause::FilesInUse,
                        fact::path(environment.filesInUse.first()) +
                            fact::name(environment.filesInUse.first().section('/', -1)))};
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

Known<Fact::Built, Fact::Torch> torchDifference(const InstalledPackage& built,
                                                const TorchBuild& torch)
{
    const auto named = [&](const QString& version, const QString& cuda) {
        const bool hasCuda = built.accelerator == "cuda" && versionOf(cuda).majorVersion() > 0;
        return version.section('+', 0, 0) + (hasCuda ? " (CUDA " + cuda + ')' : QString());
    };
    return fact::built(named(built.torch, built.torchCuda)) +
           fact::torch(named(torch.version, torch.cuda));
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

Findings staleOpsProblem(const Environment& environment)
{
    if (!environment.installed || !environment.torch || !environment.installed->name.isEmpty())
        return {};
    if (const QStringList& lacking = environment.installed->lackingInstructions; !lacking.isEmpty())
        return {makeFinding(Cause::CpuSimdFlagMismatchInstalled,
                            fact::features(lacking) + fact::python(environment.python))};
    if (environment.installed->missesGpu)
        return {makeFinding(Cause::AcceleratorMismatchInstalled, fact::python(environment.python))};
    if (environment.installed->suits(*environment.torch))
        return {};
    return {makeFinding(Cause::BuiltForOtherTorchInstalled,
                        torchDifference(*environment.installed, *environment.torch) +
                            fact::python(environment.python) +
                            fact::ops(environment.installed->ops.join(',')))};
}

Findings replacedBuildProblem(const Environment& environment)
{
    if (environment.replacedBuild.isEmpty())
        return {};
    const auto facts = fact::built(environment.replacedBuild) + fact::python(environment.python);
    if (!environment.installed)
        return {makeFinding(Cause::BuildReplacedRemoved, facts)};
    return {makeFinding(Cause::BuildReplaced, facts +
                                                  fact::installed(environment.installed->version) +
                                                  fact::tool(environment.installed->installer))};
}

Findings shadowProblem(const Environment& environment, const QString& folder)
{
    const FolderAhead* shadow = environment.shadowOf(environment.package);
    if (!shadow || shadow->path + '/' + environment.package == folder)
        return {};
    return {makeFinding(Cause::PackageShadowed, factsOfShadow(*shadow))};
}

Findings judgeReplacement(const Situation& situation, const Toolchain& toolchain)
{
    const Environment& environment = situation.environment;
    if (situation.choices.goal != Goal::Install)
        return {};
    Findings findings =
        shadowProblem(environment, environment.sitePackages + '/' + environment.package);
    if (environment.ownsInstalled() && environment.installed->isFromCheckout &&
        situation.takesReleaseUnasked())
        findings << makeFinding(Cause::ForkWouldBeReplaced,
                                fact::installed(environment.installed->version) +
                                    fact::other(withoutCredentials(environment.installed->origin)) +
                                    fact::release(toolchain.release));
    const Version installed =
        environment.installed ? versionOf(environment.installed->version) : Version();
    // A copy that comes before the environment is not replaced.
    if (installed.isNull() || installed == toolchain.release || situation.package.isExtension ||
        (!findings.isEmpty() && !environment.ownsInstalled()))
        return findings;
    Combination keeping = combinationOf(environment, toolchain);
    keeping.release = installed;
    findings << makeFinding(Cause::PackageReleaseChanges,
                            fact::installed(installed) + fact::release(toolchain.release) +
                                fact::reason(limitsOn(situation, keeping).value(0).reason));
    if (majorMinor(installed) == majorMinor(toolchain.release))
        findings.last().severity = Severity::Note;
    return findings;
}

Findings judgeEnvironment(const Situation& situation, const Toolchain& toolchain,
                          const QList<Requirement>& missing)
{
    const Environment& environment = situation.environment;
    if (environment.history.openInstall != OpenInstall::None)
        return openInstallProblem(environment);
    Findings findings = torchProblem(environment, situation.machine) +
                        staleOpsProblem(environment) + replacedBuildProblem(environment);
    for (const InstalledPackage& each : environment.extensions) {
        if (!each.misfit.isEmpty() && each.name != environment.package)
            findings << staleExtension(each, environment);
    }
    const bool installs = situation.choices.goal == Goal::Install;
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
    if (installs && environment.ownsInstalled())
        findings += judgeOwner(*environment.installed);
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
        findings += installProblem(situation, mapped(missing, &Requirement::name)
                                                  << (installs ? environment.package : QString()));
    if (installs && !environment.installer.allowsPrograms)
        findings << makeFinding(Cause::EnvironmentNoexec, fact::path(environment.prefix));
    if (installs)
        findings += filesInUseProblem(environment);
    const bool lacksAvx512 = !situation.machine.system.processorFeatures.contains("avx512bw");
    const bool lacksAvx2 = !situation.machine.system.processorFeatures.contains("avx2");
    const QString& level = toolchain.cpuLevel;
    if (!level.isEmpty() && situation.machine.system.processor.startsWith("arm"))
        findings << makeFinding(Cause::CpuSimdFlagMismatchArm, fact::level(level));
    else if (installs &&
             ((level == "x86-64-v4" && lacksAvx512) || (level == "x86-64-v3" && lacksAvx2)))
        findings << makeFinding(Cause::CpuSimdFlagMismatchLevel, fact::level(level));

    if (!missing.isEmpty() && environment.torch && situation.choices.newEnvironment.isEmpty())
        findings << makeFinding(Cause::BuildToolsMissing,
                                fact::packages(shownRequirements(missing)));
    return findings;
}

} // namespace opwright
