#include "wheel_choice.h"

#include "core/base/text.h"
#include "core/formats/binaries.h"
#include "installed_rules.h"
#include "project_rules.h"
#include "ranking.h"
#include "release_choice.h"
#include "requirements.h"
#include "toolchain_rules.h"
#include "verdicts.h"
#include "wheel_rules.h"

#include <map>

namespace opwright {
namespace {

/// What a wheel's version says after its "+", in any publisher's way. Each part may be missing.
struct NameHints {
    explicit NameHints(const PublishedWheel& wheel)
        : local(wheel.version().section('+', 1).toLower()),
          torch(torchOfBuild(wheel.version().remove("andhigher")))
    {
        const QString number = captured(local, R"(cu\.?(\d\d(?:\.?\d(?!\d))?))").remove('.');
        cuda = versionOf(number.size() > 2 ? QString(number).insert(2, '.') : number);
    }

    bool isForCpu() const { return local.contains("cpu"); }
    bool isForTorch(const TorchBuild& now) const
    {
        return local.contains("andhigher") ? !isOlder(versionOf(now.version), versionOf(torch))
                                           : BuildFacts{.torch = torch}.isForRelease(now);
    }
    bool allows(const TorchBuild& now) const
    {
        const QString abi = captured(local, R"(cxx11abi\.?(true|false))");
        return isForTorch(now) && (abi.isEmpty() || (abi == "true") == now.cxx11Abi) &&
               (cuda.isNull() || cuda.majorVersion() == versionOf(now.cuda).majorVersion()) &&
               !local.contains(QRegularExpression("rocm|xpu"));
    }
    QString shown() const
    {
        return nonEmpty({torch.isEmpty() ? torch : "torch " + torch,
                         cuda.isNull() ? QString(isForCpu() ? "(CPU)" : "")
                                       : "(CUDA " + cuda.toString() + ')'})
            .join(' ');
    }

    QString local;
    QString torch;
    Version cuda;
};

using RankOfName = std::tuple<bool, bool, bool, PackageVersion, bool, bool, bool>;

RankOfName rankOfName(const PublishedWheel& wheel, const NameHints& hints, const TorchBuild& torch)
{
    return {wheel.provenance == Provenance::Pinned,
            wheel.provenance == Provenance::Own,
            wheel.provenance != Provenance::ThirdParty,
            wheel.release(),
            !hints.torch.isEmpty(),
            hints.cuda.isPrefixOf(versionOf(torch.cuda)),
            !hints.isForCpu()};
}

bool isReleaseOpen(const Situation& situation)
{
    const Phrase& origin = situation.release.origin;
    return situation.package.version.isEmpty() || origin.is(Say::AsNewest) ||
           (origin.is(Say::AsRequired) && situation.project);
}

Findings misfitsOfTarget(const Situation& situation, const WheelNeeds& needs)
{
    const WheelContents& wheel = situation.wheel.value();
    const BuildFacts& built = wheel.built;
    const auto& chosen = situation.search.chosen;
    const bool leavesOutKernels = wheel.sourceHasKernels.value_or(
        needs.hasKernels || (chosen && NameHints(*chosen).isForCpu()));
    Findings findings;
    if (built.accelerator != needs.accelerator && !needs.isAcceleratorOpen &&
        (built.accelerator == Accelerator::Cuda || leavesOutKernels))
        findings << makeFinding(Cause::WheelUnsuitableAccelerator,
                                fact::built(nameOf(built.accelerator)) +
                                    fact::needed(nameOf(needs.accelerator)));
    const QStringList uncovered = filtered(needs.architectures, [&](const QString& name) {
        return !builtCodeRunsOn(built.architectures, {{}, name}, situation.package);
    });
    if (!built.architectures.isEmpty() && !uncovered.isEmpty())
        findings << makeFinding(Cause::WheelUnsuitableArchitecture,
                                fact::built(built.architectures) + fact::arch(uncovered));
    if (const QStringList lacking = without(needs.ops, built.ops); !lacking.isEmpty())
        findings << makeFinding(Cause::WheelUnsuitableOps, fact::ops(lacking));
    return findings;
}

} // namespace

Phrase reasonToBuild(const Situation& situation)
{
    const ToolChoices& tools = situation.request.tools;
    const Project project = situation.project.value_or(Project());
    if (situation.request.wheels.fromSource)
        return say(Say::BuiltAsAsked);
    if (!situation.wanted.settings.isEmpty() ||
        !project.buildVariables.value(situation.name()).isEmpty())
        return say(Say::BuiltWithVariables);
    if (situation.package.recipe.altersBuild)
        return say(Say::BuiltWithRecipe);
    if (!(tools.cuda + tools.compiler + tools.cpuLevel).isEmpty() || tools.debugInfo ||
        tools.method == BuildMethod::Stock)
        return say(Say::BuiltWithTools);
    if (project.usesHashes && !pinsWheel(situation))
        return say(Say::BuiltForHashes);
    return {};
}

WheelNeeds wheelNeedsOf(const Situation& situation)
{
    const Package& package = situation.package;
    const Toolchain toolchain = chooseToolchain(situation);
    WheelNeeds needs{
        toolchain.accelerator, toolchain.guessesCpu && !package.recipe.picksAccelerator(),
        package.choosesOps() || package.recipe.modules.names.contains(Accelerator::Cuda),
        toolchain.architectures};
    if (package.choosesOps())
        needs.ops = judge(situation, toolchain, {}).selectedOps();
    return needs;
}

QStringList releasesToLookFor(const Situation& situation)
{
    const QString& release = situation.package.version;
    // Makers often publish a release's wheels once, and later releases of only its source.
    const QString first = release.section(".post", 0, 0);
    return nonEmpty(distinct(QStringList{release, isReleaseOpen(situation) ? first : release}));
}

bool isReleaseWanted(const QString& release, Provenance provenance, const Situation& situation)
{
    const QString& chosen = situation.package.version;
    if (!chosen.isEmpty() && PackageVersion(release) == chosen)
        return true;
    const auto& project = situation.project;
    const bool isAllowed = (!project || project->allows(situation.package.name, release)) &&
                           usersLimitsOn(situation, release).isEmpty() &&
                           !PackageVersion(release).isPrerelease() &&
                           othersAccept(release, situation);
    return isReleaseOpen(situation) && isAllowed &&
           (chosen.isEmpty() || provenance <= Provenance::Own ||
            PackageVersion(release).base() == PackageVersion(chosen).base());
}

QList<PublishedWheel> rankedByName(const QList<PublishedWheel>& wheels, const WheelNeeds& needs,
                                   const Situation& situation)
{
    const TorchBuild& torch = situation.environment.torch.value();
    const bool wantsCpu = needs.accelerator == Accelerator::Cpu && !needs.isAcceleratorOpen;
    const bool wantsKernels = needs.accelerator == Accelerator::Cuda && needs.hasKernels;
    // Those of the same rank stay in their order.
    std::multimap<RankOfName, PublishedWheel, std::greater<>> ranked;
    for (const PublishedWheel& wheel : wheels) {
        const NameHints hints(wheel);
        if (hints.allows(torch) && (!wantsCpu || hints.cuda.isNull()) &&
            (!wantsKernels || !hints.isForCpu()) &&
            isReleaseWanted(wheel.release(), wheel.provenance, situation))
            ranked.emplace(rankOfName(wheel, hints, torch), wheel);
    }
    QList<PublishedWheel> best;
    for (const auto& each : ranked)
        best << each.second;
    return best;
}

Phrase whyNoNameFits(const QList<PublishedWheel>& wheels, const Phrase& place,
                     const Situation& situation)
{
    constexpr int mostShown = 4;
    const auto someOf = [](QStringList all) {
        all = distinct(nonEmpty(all));
        std::ranges::sort(all, std::greater(), [](const QString& each) {
            return versionOf(captured(each, R"((\d[\d.]*))"));
        });
        return all.size() > mostShown ? all.first(mostShown) << "..." : all;
    };
    const QList<PublishedWheel> ofRelease = filtered(wheels, [&](const PublishedWheel& wheel) {
        return isReleaseWanted(wheel.release(), wheel.provenance, situation);
    });
    if (ofRelease.isEmpty())
        return say(Say::WheelsOfOtherReleases, place,
                   someOf(mapped(wheels, &PublishedWheel::release)));
    return say(Say::WheelsForOthers, place, someOf(mapped(ofRelease, [](const auto& wheel) {
                   const NameHints hints(wheel);
                   return hints.shown().isEmpty() ? hints.local : hints.shown();
               })));
}

WheelContents foreseenContents(const PublishedWheel& wheel, const WheelNeeds& needs,
                               const Situation& situation)
{
    const NameHints hints(wheel);
    // Publishers whose names say nothing keep each torch's wheels at an address of their own.
    const bool isForCuda =
        !hints.cuda.isNull() || needs.isAcceleratorOpen || needs.accelerator == Accelerator::Cuda;
    const Accelerator accelerator =
        isForCuda && !hints.isForCpu() ? Accelerator::Cuda : Accelerator::Cpu;
    const Package& package = situation.package;
    const QList<Op> expected = filtered(package.ops, [&](const Op& op) {
        return op.variantFor(accelerator, package.release()) != nullptr;
    });
    return {{wheel.version(), accelerator,
             package.choosesOps()
                 ? needs.ops
                 : mapped(expected.isEmpty() ? package.ops : expected, &Op::name)}};
}

std::optional<Finding> misfitOfWheel(const Situation& situation, const WheelNeeds& needs)
{
    const WheelContents& wheel = situation.wheel.value();
    const Findings all =
        errorsAmong(judgeWheel(situation, wheel)) +
        unmetTorchRequirements({wheel.requirements.begin(), wheel.requirements.end()},
                               situation.requirementStates, situation.environment) +
        misfitsOfTarget(situation, needs);
    return all.isEmpty() ? std::nullopt : std::optional(all.first());
}

bool coversFallback(const Plan& agreed, const Plan& next)
{
    QList<Say> covered{Say::TakeWheel,
                       Say::DownloadWheel,
                       Say::FallBackToBuild,
                       Say::InstallWheelRequirements,
                       Say::InstallRequirements,
                       Say::InstallLateRequirements,
                       Say::InstallCudaLibraries,
                       Say::RunSetupFrom,
                       Say::InstallPackage,
                       Say::InstallExtension};
    if (agreed.pinsWheels())
        covered += {Say::CopyWheel, Say::PointAtWheel, Say::AddLines, Say::RemoveLines};
    const auto isCovered = [&](const Phrase& change) {
        return std::ranges::any_of(covered, [&](Say id) { return change.is(id); });
    };
    const auto namesToSupply = [](const Plan& plan) {
        return mapped(filtered(plan.packages, std::not_fn(&Situation::isKept)), &Situation::name);
    };
    return without(namesToSupply(next), namesToSupply(agreed)).isEmpty() &&
           std::ranges::all_of(without(next.changes, agreed.changes), isCovered);
}

} // namespace opwright
