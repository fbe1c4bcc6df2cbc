#include "core/base/text.h"
#include "judges.h"
#include "rules.h"

namespace opwright {
namespace {

QList<Requirement> changedBy(const Situation& situation, const Toolchain& toolchain,
                             QList<Requirement> missing)
{
    if (situation.choices.goal == Goal::Install && !toolchain.release.isNull())
        missing << Requirement(situation.package.name +
                               "==" + situation.package.releaseText(toolchain.release));
    return missing;
}

} // namespace

QList<Demand> demandsBrokenByPlan(const Situation& situation, const Toolchain& toolchain,
                                  const QList<Requirement>& missing)
{
    const bool installs = situation.choices.goal == Goal::Install;
    QList<Demand> broken =
        concatenated(changedBy(situation, toolchain, missing), [&](const Requirement& change) {
            return filtered(
                situation.environment.demandsOn(change.name),
                [&](const Demand& demand) { return !overlap(demand.specifier, change.specifier); });
        });
    broken.removeIf([&](const Demand& demand) {
        // What the project itself requires is judged by its files, which may be newer.
        return (installs && demand.by == situation.package.name) ||
               (situation.project && demand.by == situation.project->name);
    });
    return broken;
}

Findings judgeDemands(const Situation& situation, const Toolchain& toolchain,
                      const QList<Requirement>& missing)
{
    const Environment& environment = situation.environment;
    Findings findings;
    for (const Requirement& change : missing) {
        for (const Demand& constraint : environment.installer.constraints) {
            if (constraint.name == change.name && !overlap(constraint.specifier, change.specifier))
                findings << makeFinding(Cause::ConstraintNotMet,
                                        fact::path(constraint.by) +
                                            fact::needed(shownRequirements({change})) +
                                            fact::allowed(constraint.requirement()));
        }
    }
    for (const Demand& demand : demandsBrokenByPlan(situation, toolchain, missing))
        findings << makeFinding(Cause::BreaksOtherPackage,
                                fact::package(demand.by) + fact::needed(demand.requirement()))
                        .withSeverity(situation.choices.mayBreakOthers ? Severity::Warning
                                                                       : Severity::Error);
    if (!missing.isEmpty() && !environment.installer.overriddenSettings.isEmpty())
        findings << makeFinding(Cause::PipSettingOverridden,
                                fact::found(environment.installer.overriddenSettings));
    return findings;
}

QList<Limit> limitsOn(const Situation& situation, const Combination& combination)
{
    QList<Limit> limits =
        matching(situation.package.limits + situation.configuration.limits, combination);
    for (const Demand& constraint : situation.environment.installer.constraints) {
        if (constraint.name == situation.package.name && !combination.release.isNull() &&
            !satisfies(combination.release, constraint.specifier))
            limits << Limit{{},
                            Cause::PackageReleaseUnsuitable,
                            say(Say::ConstraintForbids, constraint.by, constraint.requirement())};
    }
    return limits;
}

Version suitableRelease(const Situation& situation, const Toolchain& toolchain)
{
    const Environment& environment = situation.environment;
    const QList<Demand> demands = environment.demandsOn(situation.package.name);
    QList<Version> releases = situation.package.proven;
    // A constraint or another package may take only one that Opwright has not been tested with.
    for (const Demand& each : environment.installer.constraints + demands) {
        if (each.name == situation.package.name)
            releases +=
                mapped(allCaptured(each.specifier, R"([=<~]=(\d+\.\d+\.\d+)(?![\w.]))"), versionOf);
    }
    Combination combination = combinationOf(environment, toolchain);
    releases.removeIf([&](const Version& release) {
        combination.release = release;
        return !limitsOn(situation, combination).isEmpty();
    });
    std::stable_partition(releases.begin(), releases.end(), [&](const Version& release) {
        return std::ranges::all_of(
            demands, [&](const Demand& demand) { return satisfies(release, demand.specifier); });
    });
    return releases.value(0);
}

} // namespace opwright
