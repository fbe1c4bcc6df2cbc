#include "requirements.h"

#include "ranking.h"

namespace opwright {

QList<PackageRequirement> requirementsFor(const Situation& situation, const Toolchain& toolchain)
{
    QList<PackageRequirement> requirements;
    for (const PackageRequirement& each :
         matching(situation.package.requirements, combinationOf(situation, toolchain))) {
        if (each.overrides)
            requirements.removeIf(
                [&](const Requirement& earlier) { return earlier.name == each.name; });
        if (situation.requirementStates.value(each.line) != RequirementState::Elsewhere)
            requirements << each;
    }
    return requirements;
}

QList<Requirement> neededRequirements(const Situation& situation, const Toolchain& toolchain)
{
    const bool willRun = situation.installs() && !situation.wanted.withoutRequirements;
    QList<Requirement> needed;
    for (const PackageRequirement& each : requirementsFor(situation, toolchain)) {
        const bool isNeeded = (each.toBuild && situation.builds()) || (each.toRun && willRun);
        if (isNeeded && !situation.siblings.versions.contains(each.name))
            needed << each;
    }
    if (situation.usesStockEngine())
        needed << Requirement("pip");
    return needed;
}

QList<Requirement> missingRequirements(const Situation& situation, const Toolchain& toolchain)
{
    return unmetAmong(neededRequirements(situation, toolchain), situation.requirementStates,
                      situation.environment);
}

QList<Requirement> unmetAmong(const QList<Requirement>& requirements,
                              const RequirementStates& states, const Environment& environment)
{
    QMap<QString, QList<Requirement>> byName;
    for (const Requirement& each : requirements) {
        if (states.value(each.line) == RequirementState::Elsewhere || each.name.isEmpty() ||
            each.name == "torch" || byName[each.name].contains(each))
            continue;
        byName[each.name] << each;
    }
    QList<Requirement> unmet;
    for (QList<Requirement> lines : byName) {
        const auto isMet = [&](const Requirement& each) {
            return environment.packages.contains(each.name) &&
                   states.value(each.line) == RequirementState::Met;
        };
        if (lines.size() > 1)
            lines.removeAll(Requirement(lines.first().name));
        if (!std::ranges::all_of(lines, isMet))
            unmet += lines;
    }
    return unmet;
}

Findings unmetTorchRequirements(const QList<Requirement>& requirements,
                                const RequirementStates& states, const Environment& environment)
{
    Findings findings;
    for (const Requirement& each : requirements) {
        if (each.name == "torch" && environment.torch &&
            states.value(each.line) == RequirementState::Unmet)
            addMissing(findings, {makeFinding(Cause::TorchRequirementUnmet,
                                              fact::needed(shownRequirements({each})) +
                                                  fact::torch(environment.torch->version))});
    }
    return findings;
}

} // namespace opwright
