#include "planning.h"

#include "changes.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/projects/pin.h"
#include "estimate.h"
#include "fix_facts.h"
#include "project_rules.h"
#include "ranking.h"
#include "requirements.h"

namespace opwright {
namespace {

QString launcherFor(const PackagePlan& plan)
{
    const ToolChoices& tools = plan.request.tools;
    const auto& compiler = plan.toolchain.compiler;
    if (plan.usesStockEngine() || tools.launcher == "none" || !compiler ||
        !compiler->takesLauncher())
        return {};
    return tools.launcher.isEmpty() ? plan.machine.programs.ccache : tools.launcher;
}

/// A setup leaves a pin alone that names its wheel already, or a wheel for GPUs beside the CPU's.
void spareProjectsPin(PackagePlan& plan)
{
    const Project& project = plan.project.value();
    const QString manifest = QTextStream(project.manifestContent).readAll();
    const auto isPinned = [&](const QString& wheel) {
        return manifest.contains(fileNameOf(wheel).section('-', 1, 1));
    };
    plan.isKeptBeside = plan.toolchain.accelerator == Accelerator::Cpu &&
                        std::ranges::any_of(project.wheels, [&](const QString& wheel) {
                            return wheel.contains('-' + plan.environment.abiTag() + '-') &&
                                   isPinned(wheel) && hasSiblingWheel(plan, wheel);
                        });
    const auto& chosen = plan.search.chosen;
    if (plan.wheel && (plan.isKeptBeside || (chosen ? chosen->provenance == Provenance::Pinned
                                                    : isPinned(plan.wanted.wheel))))
        plan.pinsWheel = false;
}

int jobsIn(const Situation& situation)
{
    if (const int chosen = situation.request.tools.jobs; chosen > 0)
        return chosen;
    const Machine& machine = situation.machine;
    const int fitting = jobsFor(machine.resources, situation.package.recipe.build.memoryPerJob);
    return machine.variables.mostJobs > 0 ? std::min(fitting, machine.variables.mostJobs) : fitting;
}

PackagePlan planOf(const PackageAssessment& assessment)
{
    const Situation& situation = assessment.situation;
    PackagePlan plan{situation, assessment.toolchain, assessment.selectedOps()};
    // The toolkit was kept only to say why it will not do.
    if (plan.toolchain.lacksToolkit)
        plan.toolchain.toolkit.reset();
    const BuildRules& build = plan.package.recipe.build;
    if (plan.builds())
        plan.corrections = matching(build.corrections, combinationOf(plan, plan.toolchain));
    plan.corrections.removeIf([&](const Correction& each) {
        return (each.isolateArchLists && plan.usesStockEngine()) ||
               (!each.ops.isEmpty() &&
                std::ranges::none_of(plan.ops, [&](const QString& op) { return each.covers(op); }));
    });
    const auto isCure = [](const Correction& each) { return each.sign.has_value(); };
    plan.cures = filtered(plan.corrections, isCure);
    plan.corrections.removeIf(isCure);
    plan.jobs = jobsIn(situation);
    plan.launcher = launcherFor(plan);
    // A wheel for the CPU does not show what its source has besides.
    plan.hasKernels = (plan.search.chosen ? plan.wheel.value().sourceHasKernels.value_or(
                                                plan.toolchain.accelerator == Accelerator::Cuda)
                                          : plan.package.hasKernels()) ||
                      (plan.wheel && plan.project && plan.project->choices["has_kernels"].toBool());
    plan.pinsWheel = pinsWheel(plan);
    if (plan.request.setup && plan.pinsWheel)
        spareProjectsPin(plan);
    return plan;
}

} // namespace

Plan makePlan(const Assessment& assessment)
{
    Plan plan{.packages = mapped(assessment.packages, planOf),
              .omissions = assessment.omissions(),
              .groundwork = assessment.groundwork};
    QList<Requirement> needed;
    RequirementStates states;
    for (const PackagePlan& each : plan.packages) {
        needed += neededRequirements(each, each.toolchain);
        states.insert(each.requirementStates);
    }
    plan.requirements = unmetAmong(needed, states, plan.common().environment);
    plan.changes = changesOf(plan);
    plan.estimate = estimateOf(plan);
    return plan;
}

int secondsForeseen(Situation situation, const QStringList& opsOrPresets, Accelerator accelerator)
{
    Package& package = situation.package;
    if (package.version.isEmpty())
        package.version = package.recipe.releases.proven.value(0);
    PackageAssessment choice{situation, {accelerator}};
    if (accelerator == Accelerator::Cuda)
        choice.toolchain.architectures = distinct(mapped(situation.machine.gpus, &Gpu::capability));
    choice.toolchain.forWindows = situation.machine.isWindows;
    for (const Op& op : package.ops) {
        if (choice.variantOf(op))
            choice.ops << OpVerdict{op.name};
    }
    choice.select(opsOrPresets.isEmpty() ? package.usualOps() : opsOrPresets);
    PackagePlan plan{situation, choice.toolchain, choice.selectedOps()};
    plan.corrections =
        matching(package.recipe.build.corrections, combinationOf(plan, plan.toolchain));
    plan.jobs = jobsIn(situation);
    return plan.ops.isEmpty() ? 0 : estimateOf({.packages = {plan}}).seconds;
}

void judgeEffort(Assessment& assessment)
{
    constexpr int longSeconds = 30 * 60;
    constexpr int worthAskingSeconds = 3 * 60;
    const Plan plan = makePlan(assessment);
    const Environment& environment = plan.common().environment;
    const qint64 free = environment.installer.freeDisk;
    const qint64 needed = plan.estimate.environmentBytes;
    for (qsizetype index = 0; index < plan.packages.size(); ++index) {
        PackageAssessment& judged = assessment.packages[index];
        const PackagePlan& own = plan.packages[index];
        if (free >= 0 && free < needed)
            judged.withdrawReadiness(
                {makeFinding(Cause::DiskFullEnvironment, fact::free(sizeText(free)) +
                                                             fact::needed(sizeText(needed)) +
                                                             fact::path(environment.prefix))});
        if (own.builds() && !own.search.thirdParties.isEmpty() &&
            (secondsToCompile(own) >= worthAskingSeconds ||
             (own.toolchain.accelerator == Accelerator::Cuda &&
              hasError(own.toolchain.allFindings()) && !judged.blockedOps().isEmpty())))
            judged.findings += withFacts(
                {makeFinding(Cause::WheelElsewhere, fact::publishers(own.search.thirdParties))},
                fixFactsOf(own, own.toolchain));
        // Where ops have been chosen, or a preset is the default, the length is no surprise.
        const QStringList parts = mapped(filtered(own.package.ops, &Op::isPart), &Op::name);
        if (const int seconds = secondsToCompile(own);
            seconds >= longSeconds &&
            (!own.package.choosesOps() || (!parts.isEmpty() && own.wanted.ops.isEmpty())))
            judged.findings +=
                withFacts({makeFinding(Cause::BuildIsLong,
                                       fact::value(seconds / 60) + fact::allowed(parts) +
                                           fact::other(own.package.recipe.wheelPublishers))},
                          fixFactsOf(own, own.toolchain));
    }
}

} // namespace opwright
