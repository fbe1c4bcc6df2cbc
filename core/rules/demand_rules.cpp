#include "demand_rules.h"

namespace opwright {
namespace {

QList<Requirement> changedBy(const Situation& situation, QList<Requirement> missing)
{
    if (situation.installs() && !situation.package.release().isNull())
        missing << Requirement(situation.package.name + "==" + situation.package.version);
    return missing;
}

} // namespace

QList<Demand> demandsBrokenByPlan(const Situation& situation, const QList<Requirement>& missing)
{
    const bool installs = situation.installs();
    QList<Demand> broken =
        concatenated(changedBy(situation, missing), [&](const Requirement& change) {
            return filtered(
                situation.environment.demandsOn(change.name),
                [&](const Demand& demand) { return !overlap(demand.specifier, change.specifier); });
        });
    broken.removeIf([&](const Demand& demand) {
        // What the project itself requires is judged by its files, which may be newer.
        return (installs && (demand.by == situation.package.name ||
                             situation.siblings.versions.contains(demand.by))) ||
               (situation.project && demand.by == situation.project->name);
    });
    return broken;
}

Findings judgeDemands(const Situation& situation, const QList<Requirement>& missing)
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
    for (const Demand& demand : demandsBrokenByPlan(situation, missing))
        findings << makeFinding(Cause::BreaksOtherPackage,
                                fact::package(demand.by) + fact::needed(demand.requirement()))
                        .withSeverity(situation.request.mayBreakOthers ? Severity::Warning
                                                                       : Severity::Error);
    if (!missing.isEmpty() && !environment.installer.overriddenSettings.isEmpty())
        findings << makeFinding(Cause::PipSettingOverridden,
                                fact::found(environment.installer.overriddenSettings));
    return findings;
}

} // namespace opwright
