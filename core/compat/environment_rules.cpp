#include "environment_rules.h"

namespace opwright {
namespace {

bool willInstall(const QList<Requirement>& missing, const QString& name)
{
    return std::any_of(missing.begin(), missing.end(),
                       [&](const Requirement& each) { return each.name == name; });
}

Findings judgeTorch(const Environment& environment, const TorchBuild& torch,
                    const QList<Requirement>& missing)
{
    const Facts facts{{"torch", torch.version},
                      {"python", environment.python},
                      {"path", torch.headerRoot},
                      {"detail", torch.buildHelpersError}};
    Findings findings;
    if (!torch.hip.isEmpty())
        findings << makeFinding("rocm-unsupported", facts);
    if (!torch.hasHeaders)
        findings << makeFinding("torch-headers-missing", facts);
    if (!torch.buildHelpersError.isEmpty() && !willInstall(missing, "setuptools") &&
        !willInstall(missing, "packaging")) {
        const bool bySetuptools = torch.buildHelpersError.contains("pkg_resources");
        findings << makeFinding(bySetuptools ? "setuptools-too-new" : "torch-import-failed", facts);
    }
    return findings;
}

Findings judgeForCompiling(const Situation& situation, const QList<Requirement>& missing)
{
    const Environment& environment = situation.environment;
    Findings findings;
    if (environment.torch)
        findings += judgeTorch(environment, *environment.torch, missing);
    const bool usesNinja = situation.choices.engine == Engine::Fast || situation.machine.isWindows;
    if (usesNinja && !environment.hasWorkingNinja && !willInstall(missing, "ninja"))
        findings << makeFinding("ninja-missing", {{"python", environment.python}});
    if (environment.isEmbedded) {
        findings << makeFinding("embedded-python");
    } else if (!environment.hasHeaders) {
        const QString minor = majorMinor(environment.version).toString();
        findings << makeFinding("python-headers-missing",
                                {{"version", minor}, {"path", environment.includeDir}});
    }
    return findings;
}

Findings judgeOwner(const InstalledDeepSpeed& installed)
{
    if (installed.isEditable())
        return {
            makeFinding("deepspeed-editable", {{"path", installed.folder.section('/', 0, -2)}})};
    return installed.isFromConda ? Findings{makeFinding("deepspeed-from-conda")} : Findings();
}

Facts factsOfShadow(const FolderAhead& folder)
{
    return {{"path", folder.path}, {folder.isOnPythonPath ? "onPythonPath" : "inUserSite", "yes"}};
}

std::optional<Finding> installProblem(const Situation& situation)
{
    const Environment& environment = situation.environment;
    const Facts facts{{"python", environment.python}, {"path", environment.sitePackages}};
    if (environment.externallyManaged)
        return makeFinding("environment-externally-managed", facts);
    if (!environment.writable)
        return makeFinding("environment-read-only", facts);
    if (!environment.packages.contains("pip") && situation.machine.uv.isEmpty())
        return makeFinding("pip-missing", facts);
    return std::nullopt;
}

} // namespace

QList<Requirement> missingRequirements(const Situation& situation, const Toolchain& toolchain)
{
    const Environment& environment = situation.environment;
    QList<Requirement> requirements = requirementsFor(combinationOf(environment, toolchain));
    requirements.removeIf([&](const Requirement& requirement) {
        const QString installed = environment.packages.value(requirement.name);
        if (!installed.isEmpty())
            return requirement.versions.contains(versionOf(installed));
        if (situation.wheel)
            return requirement.name == "wheel"; // DeepSpeed imports the other build tools too.
        return situation.choices.goal == Goal::Build && !requirement.neededToBuild;
    });
    if (situation.choices.engine == Engine::Stock && !environment.packages.contains("pip"))
        requirements << Requirement{.name = "pip", .neededToBuild = true};
    return requirements;
}

std::optional<Finding> torchProblem(const Environment& environment)
{
    if (environment.torch)
        return std::nullopt;
    return makeFinding(environment.torchError.isEmpty() ? "torch-not-installed"
                                                        : "torch-import-failed",
                       {{"python", environment.python}, {"detail", environment.torchError}});
}

std::optional<Finding> filesInUseProblem(const Environment& environment)
{
    if (environment.filesInUse.isEmpty())
        return std::nullopt;
    return makeFinding("files-in-use", {{"path", environment.filesInUse.first()},
                                        {"name", environment.filesInUse.first().section('/', -1)}});
}

std::optional<Finding> openInstallProblem(const Environment& environment)
{
    if (environment.openInstall == OpenInstall::None)
        return std::nullopt;
    return makeFinding(environment.openInstall == OpenInstall::Running ? "environment-busy"
                                                                       : "install-interrupted",
                       {{"path", environment.prefix}, {"python", environment.python}});
}

Facts torchDifference(const InstalledDeepSpeed& built, const TorchBuild& torch)
{
    const auto named = [&](const QString& version, const QString& cuda) {
        const bool hasCuda = built.accelerator == "cuda" && versionOf(cuda).majorVersion() > 0;
        return version.section('+', 0, 0) + (hasCuda ? " (CUDA " + cuda + ')' : QString());
    };
    return {{"built", named(built.torch, built.torchCuda)},
            {"torch", named(torch.version, torch.cuda)}};
}

std::optional<Finding> staleOpsProblem(const Environment& environment)
{
    if (!environment.deepspeed || !environment.torch ||
        environment.deepspeed->suits(*environment.torch))
        return std::nullopt;
    Facts facts = torchDifference(*environment.deepspeed, *environment.torch);
    facts.insert({{"python", environment.python}, {"ops", environment.deepspeed->ops.join(',')}});
    return makeFinding("built-for-other-torch/installed", facts);
}

std::optional<Finding> shadowProblem(const Environment& environment, const QString& folder)
{
    const FolderAhead* shadow = environment.shadowOf("deepspeed");
    if (!shadow || shadow->path + "/deepspeed" == folder)
        return std::nullopt;
    return makeFinding("package-shadowed", factsOfShadow(*shadow));
}

Findings judgeReplacement(const Situation& situation, const Toolchain& toolchain)
{
    const Environment& environment = situation.environment;
    if (situation.choices.goal != Goal::Install)
        return {};
    Findings findings;
    if (const auto shadow = shadowProblem(environment, environment.sitePackages + "/deepspeed"))
        findings << *shadow;
    const Version installed =
        environment.deepspeed ? versionOf(environment.deepspeed->version) : Version();
    // A copy that comes before the environment is not replaced.
    if (installed.isNull() || installed == toolchain.release ||
        (!findings.isEmpty() && !environment.ownsDeepSpeed()))
        return findings;
    Combination keeping = combinationOf(environment, toolchain);
    keeping.release = installed;
    findings << makeFinding("deepspeed-release-changes",
                            {{"installed", installed.toString()},
                             {"release", toolchain.release.toString()},
                             {"reason", limitsFor(keeping).value(0).reason}});
    if (majorMinor(installed) == majorMinor(toolchain.release))
        findings.last().severity = Severity::Note;
    return findings;
}

Findings judgeEnvironment(const Situation& situation, const QList<Requirement>& missing)
{
    const Environment& environment = situation.environment;
    if (const auto problem = openInstallProblem(environment))
        return {*problem};
    Findings findings;
    for (const auto& problem : {torchProblem(environment), staleOpsProblem(environment)}) {
        if (problem)
            findings << *problem;
    }
    if (!situation.wheel)
        findings += judgeForCompiling(situation, missing);
    if (situation.choices.goal == Goal::Install && environment.ownsDeepSpeed())
        findings += judgeOwner(*environment.deepspeed);
    for (const Requirement& requirement : missing) {
        if (const FolderAhead* folder = environment.shadowOf(requirement.name)) {
            Facts facts = factsOfShadow(*folder);
            facts.insert({{"package", requirement.name},
                          {"needed", requirement.specifier()},
                          {"version", environment.packages.value(requirement.name)}});
            findings << makeFinding("package-shadowed/requirement", facts);
        }
    }
    if (situation.choices.goal == Goal::Install || !missing.isEmpty()) {
        if (const auto problem = installProblem(situation))
            findings << *problem;
    }
    if (const auto held = filesInUseProblem(environment);
        held && situation.choices.goal == Goal::Install)
        findings << *held;
    const bool lacksAvx512 = !situation.machine.processorFeatures.contains("avx512bw");
    const bool lacksAvx2 = !situation.machine.processorFeatures.contains("avx2");
    const QString& level = situation.choices.cpuLevel;
    if (situation.choices.goal == Goal::Install &&
        ((level == "x86-64-v4" && lacksAvx512) || (level == "x86-64-v3" && lacksAvx2)))
        findings << makeFinding("cpu-simd-flag-mismatch/level", {{"level", level}});

    if (!missing.isEmpty() && environment.torch && situation.choices.newEnvironment.isEmpty())
        findings << makeFinding("build-tools-missing",
                                {{"packages", specifiersOf(missing).join(", ")}});
    return findings;
}

} // namespace opwright
