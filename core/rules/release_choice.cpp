#include "release_choice.h"

#include "core/base/text.h"
#include "ranking.h"

namespace opwright {
namespace {

/// Empty unless an index can have it: a build of a checkout bears the number of the release to
/// come.
QString installedRelease(const Situation& situation)
{
    static const QRegularExpression released(R"(\A\d+\.\d+\.\d+(\+torch.*|\+unknown)?\z)");
    const Recipe& recipe = situation.package.recipe;
    const auto installed = situation.installed();
    const QString release = installed ? installed->version.section('+', 0, 0) : QString();
    const bool isKnown = installed && recipe.knowsSetup && installed->version.contains(released);
    return isKnown || recipe.releases.proven.contains(release) ? release : QString();
}

bool suits(const QString& release, const Situation& situation)
{
    const auto lacks = [&](const QString& name) {
        const Op* op = situation.package.find(name);
        return op && !op->variantFor(Accelerator::Cuda, versionOf(release)) &&
               !op->variantFor(Accelerator::Cpu, versionOf(release));
    };
    return !release.isEmpty() && limitsOn(situation, release, combinationOf(situation)).isEmpty() &&
           std::ranges::none_of(situation.wanted.ops, lacks) && othersAccept(release, situation);
}

/// The releases that follow one of these comparisons, with three numbers each.
QStringList boundsIn(const QString& specifier, const QString& comparisons)
{
    return mapped(allCaptured(specifier, "(?:" + comparisons + R"()(\d+(?:\.\d+){1,2}))"),
                  [](const QString& bound) -> QString {
                      return bound.count('.') == 1 ? bound + ".0" : bound;
                  });
}

void chooseFromProject(Situation& situation, const QString& installed)
{
    const Project& project = situation.project.value();
    Package& package = situation.package;
    const auto isAllowed = [&](const QString& release) {
        return project.allows(package.name, release);
    };
    // A lock file that the project's own requirement has outgrown is about to be made again.
    const QStringList locked = filtered(project.locked[package.name], isAllowed)
                                   .replaceInStrings(QRegularExpression(R"(\+.*)"), {});
    if (!locked.isEmpty()) {
        package.version = locked.contains(installed)
                              ? installed
                              : std::ranges::max(locked, {}, [](const QString& each) {
                                    return PackageVersion(each);
                                });
        situation.release.origin =
            say(Say::AsLocked, project.lockFile.isEmpty() ? project.manifest : project.lockFile);
        return;
    }
    const QString limits = project.limitsOn(package.name);
    if (limits.isEmpty())
        return;
    // Only a recipe that knows every release can judge a bound before the index is asked.
    const bool knowsAll = package.recipe.knowsSetup;
    const QStringList candidates = QStringList{installed} + package.recipe.releases.proven +
                                   (knowsAll ? boundsIn(limits, "[=<>~]=") : QStringList());
    // An exact pin holds even if it does not suit, so that the user learns why not.
    const QStringList exact =
        knowsAll ? boundsIn(limits, "==") : allCaptured(limits, R"(==(\d[\w.!]*)(?:[,+]|$))");
    const QStringList suitable =
        filtered(candidates, [&](const QString& each) { return suits(each, situation); });
    package.version = filtered(suitable + exact, isAllowed).value(0);
    const Demand demand = project.demandsOn(package.name).first();
    if (!package.version.isEmpty())
        situation.release.origin = say(Say::AsRequired, demand.by, demand.requirement());
}

void chooseNewest(Situation& situation)
{
    Package& package = situation.package;
    const QString newest = package.recipe.releases.proven.first();
    const QString suitable = suitableRelease(situation, combinationOf(situation));
    package.version = newest;
    const bool recipeAllowsNewest =
        matching(package.recipe.releases.limits, combinationOf(situation)).isEmpty();
    situation.release.origin = say(Say::AsNewest);
    if (suitable.isEmpty())
        return;
    package.version = suitable;
    Phrases& reasons = situation.release.reasons;
    if (suitable == newest || !recipeAllowsNewest)
        reasons << say(Say::ReleaseSuits, package.titleWithVersion());
    else if (const QList<Limit> limits = usersLimitsOn(situation, newest); !limits.isEmpty())
        reasons << say(Say::ReleasePassedOver, package.title() + ' ' + newest,
                       limits.first().reason);
    else
        reasons << say(Say::ReleaseSuitsOthers, package.titleWithVersion());
}

} // namespace

void chooseRelease(Situation& situation)
{
    Package& package = situation.package;
    const Wanted& wanted = situation.wanted;
    const bool wantsLatest = wanted.release == latestName;
    if (package.version.isEmpty() && !wantsLatest)
        package.version = wanted.release;
    situation.release.isNamed = !package.version.isEmpty() || !package.origin.isIndex();
    if (!situation.release.isNamed && !wantsLatest)
        package.version = wanted.carried.release;
    if (!package.version.isEmpty() || !package.origin.isIndex())
        return;

    const QString installed = installedRelease(situation);
    if (!wantsLatest && situation.project)
        chooseFromProject(situation, installed);
    if (!wantsLatest && package.version.isEmpty() && suits(installed, situation)) {
        package.version = installed;
        situation.release.origin = say(Say::AsInstalled);
    }
    const bool projectRulesOut = situation.project &&
                                 !situation.project->limitsOn(package.name).isEmpty() &&
                                 !package.recipe.knowsSetup;
    if (!package.version.isEmpty())
        situation.release.reasons << say(Say::ReleaseIs, package.titleWithVersion(),
                                         situation.release.origin);
    else if (!package.recipe.releases.proven.isEmpty() && !projectRulesOut)
        chooseNewest(situation);
}

QList<Limit> limitsOn(const Situation& situation, const QString& release, Combination combination)
{
    combination.release = versionOf(release);
    return matching(situation.package.recipe.releases.limits, combination) +
           usersLimitsOn(situation, release);
}

bool othersAccept(const QString& release, const Situation& situation)
{
    return satisfies(
        release, mapped(situation.environment.demandsOn(situation.package.name), &Demand::specifier)
                     .join(','));
}

QList<Limit> usersLimitsOn(const Situation& situation, const QString& release)
{
    QList<Limit> limits = matching(situation.configuration.limits, {versionOf(release)});
    for (const Demand& constraint : situation.environment.installer.constraints) {
        if (constraint.name == situation.package.name && !release.isEmpty() &&
            !satisfies(release, constraint.specifier))
            limits << Limit{{},
                            Cause::PackageReleaseUnsuitable,
                            say(Say::ConstraintForbids, constraint.by, constraint.requirement())};
    }
    return limits;
}

QString suitableRelease(const Situation& situation, const Combination& combination)
{
    const QString& name = situation.package.name;
    QStringList releases = situation.package.recipe.releases.proven;
    // A constraint or another package may take only a release that Opwright has not been tested
    // with.
    for (const Demand& each :
         situation.environment.installer.constraints + situation.environment.demandsOn(name)) {
        if (each.name == name)
            releases += allCaptured(each.specifier, R"([=<~]=(\d+\.\d+\.\d+)(?![\w.]))");
    }
    releases.removeIf([&](const QString& release) {
        return !limitsOn(situation, release, combination).isEmpty();
    });
    std::stable_partition(releases.begin(), releases.end(),
                          [&](const QString& release) { return othersAccept(release, situation); });
    return releases.value(0);
}

} // namespace opwright
