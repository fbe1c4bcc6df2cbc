#include "installed_rules.h"

#include "core/base/text.h"
#include "ranking.h"
#include "release_choice.h"

namespace opwright {

Findings judgeInstalled(const Situation& situation)
{
    const Environment& environment = situation.environment;
    const QString& name = situation.package.name;
    // A setup is itself the fix for these, and its list says why.
    Findings findings = situation.request.setup
                            ? Findings()
                            : staleOpsProblem(situation) + replacedBuildProblem(situation);
    for (const InstalledPackage& each : environment.installed) {
        if (!each.misfit.isEmpty() && each.name != name &&
            !situation.siblings.versions.contains(each.name))
            findings << stalePackage(each, environment);
    }
    const auto own = situation.installed();
    if (!situation.installs() || !own)
        return findings;
    if (environment.owns(*own) && own->isEditable() && !situation.wanted.isEditable)
        findings << makeFinding(Cause::PackageEditable,
                                fact::path(own->folder.section('/', 0, -2)));
    else if (environment.owns(*own) && own->isFromConda)
        findings << makeFinding(Cause::PackageFromConda);
    return findings + filesInUseProblem(environment, {name});
}

Findings judgeReplacement(const Situation& situation, const Toolchain& toolchain)
{
    if (!situation.installs())
        return {};
    const Package& package = situation.package;
    Findings findings =
        shadowProblem(situation, situation.environment.sitePackages + '/' + package.fileStem());
    const auto own = situation.installed();
    const bool isReplaced = own && situation.environment.owns(*own);
    if (isReplaced && own->isFromCheckout && situation.takesReleaseUnasked())
        findings << makeFinding(Cause::ForkWouldBeReplaced,
                                fact::installed(own->version) +
                                    fact::other(withoutCredentials(own->origin)) +
                                    fact::release(package.version));
    // The fix that keeps the installed release takes the package's own option.
    const Version installed = own ? versionOf(own->version) : Version();
    if (installed.isNull() || installed == package.release() ||
        package.recipe.releases.option.isEmpty() || (!findings.isEmpty() && !isReplaced))
        return findings;
    const QList<Limit> limits =
        limitsOn(situation, installed.toString(), combinationOf(situation, toolchain));
    findings << makeFinding(Cause::PackageReleaseChanges, fact::installed(installed) +
                                                              fact::release(package.version) +
                                                              fact::reason(limits.value(0).reason));
    if (majorMinor(installed) == majorMinor(package.release()))
        findings.last().severity = Severity::Note;
    return findings;
}

Findings staleOpsProblem(const Situation& situation)
{
    const Environment& environment = situation.environment;
    const auto own = situation.installed();
    if (!own || !own->hasRecord || !environment.torch)
        return {};
    const auto python = fact::python(environment.python);
    if (!own->lackingInstructions.isEmpty())
        return {makeFinding(Cause::CpuSimdFlagMismatchInstalled,
                            fact::features(own->lackingInstructions) + python)};
    if (own->missesGpu)
        return {makeFinding(Cause::AcceleratorMismatchInstalled, python)};
    if (own->suits(*environment.torch))
        return {};
    return {makeFinding(Cause::BuiltForOtherTorchInstalled,
                        torchDifference(*own, *environment.torch) + python +
                            fact::ops(own->ops.join(',')))};
}

Finding stalePackage(const InstalledPackage& package, const Environment& environment)
{
    const bool hasOrigin = !package.origin.isEmpty() || package.isOwnBuild || package.hasRecord;
    return makeFinding(
        Cause::ExtensionStale,
        fact::name(package.name) + fact::reason(package.misfit) + fact::python(environment.python) +
            fact::torchCompanion(
                QStringList{"torchvision", "torchaudio", "torchcodec"}.contains(package.name)) +
            fact::torch(environment.packages.value("torch")) +
            fact::version(hasOrigin ? QString() : package.version.section('+', 0, 0)));
}

Findings replacedBuildProblem(const Situation& situation)
{
    const QString replaced =
        situation.environment.history.replacedBuilds.value(situation.package.name);
    if (replaced.isEmpty())
        return {};
    const auto facts = fact::built(replaced) + fact::python(situation.environment.python);
    const auto own = situation.installed();
    return {own ? makeFinding(Cause::BuildReplaced,
                              facts + fact::installed(own->version) + fact::tool(own->installer))
                : makeFinding(Cause::BuildReplacedRemoved, facts)};
}

Findings shadowProblem(const Situation& situation, const QString& folder)
{
    const FolderAhead* shadow = situation.environment.shadowOfFiles(situation.package.name);
    if (!shadow || shadow->path == folder.section('/', 0, -2))
        return {};
    return {makeFinding(Cause::PackageShadowed, factsOfShadow(*shadow))};
}

Findings filesInUseProblem(const Environment& environment, const QStringList& packages)
{
    const QStringList files = concatenated(
        packages, [&](const QString& name) { return environment.installed[name].filesInUse; });
    if (files.isEmpty())
        return {};
    return {makeFinding(Cause::FilesInUse,
                        fact::path(files.first()) + fact::name(files.first().section('/', -1)))};
}

Known<Fact::Built, Fact::Torch> torchDifference(const BuildFacts& built, const TorchBuild& torch)
{
    const auto named = [&](const QString& version, const QString& cuda) {
        const bool hasCuda =
            built.accelerator == Accelerator::Cuda && versionOf(cuda).majorVersion() > 0;
        return version.section('+', 0, 0) + (hasCuda ? " (CUDA " + cuda + ')' : QString());
    };
    return fact::built(named(built.torch, built.torchCuda)) +
           fact::torch(named(torch.version, torch.cuda));
}

Known<Fact::Path, Fact::OnPythonPath, Fact::InUserSite> factsOfShadow(const FolderAhead& folder)
{
    return fact::path(folder.path) + fact::onPythonPath(folder.isOnPythonPath) +
           fact::inUserSite(!folder.isOnPythonPath);
}

} // namespace opwright
