#include "core/base/text.h"
#include "judges.h"
#include "rules.h"

namespace opwright {
namespace {

/// Null unless an index can have it: a build of a checkout bears the number of the release to come.
Version installedRelease(const Situation& situation)
{
    const QString version = situation.environment.installed.value_or(InstalledPackage()).version;
    static const QRegularExpression released(R"(\A\d+\.\d+\.\d+(\+torch.*|\+unknown)?\z)");
    return version.contains(released) || situation.package.proven.contains(versionOf(version))
               ? versionOf(version)
               : Version();
}

bool suits(const Version& release, const Situation& situation, const Toolchain& toolchain)
{
    Combination combination = combinationOf(situation.environment, toolchain);
    combination.release = release;
    const auto lacks = [&](const QString& name) {
        const Op* op = situation.package.find(name);
        return op && !op->variantFor("cuda", release) && !op->variantFor("cpu", release);
    };
    return !release.isNull() && limitsOn(situation, combination).isEmpty() &&
           std::ranges::none_of(situation.choices.ops, lacks) &&
           satisfies(release, mapped(situation.environment.demandsOn(situation.package.name),
                                     &Demand::specifier)
                                  .join(','));
}

/// Those after one of these comparisons, with three numbers each.
QList<Version> boundsIn(const QString& specifier, const QString& comparisons)
{
    return mapped(allCaptured(specifier, "(?:" + comparisons + R"()(\d+(?:\.\d+){1,2}))"),
                  [](const QString& text) {
                      const Version bound = versionOf(text);
                      return Version(bound.majorVersion(), bound.minorVersion(),
                                     bound.microVersion());
                  });
}

void chooseFromProject(const Situation& situation, const Version& installed, Toolchain& toolchain)
{
    const Project& project = *situation.project;
    const QString limits = project.limitsOn(situation.package.name);
    const auto isAllowed = [&](const Version& release) {
        return project.allows(situation.package.name, release);
    };
    // A lock file that the project's own requirement has outgrown is about to be made again.
    const QList<Version> locked =
        filtered(mapped(project.locked[situation.package.name], versionOf), isAllowed);
    if (!locked.isEmpty()) {
        toolchain.release =
            locked.contains(installed) ? installed : *std::ranges::max_element(locked);
        toolchain.releaseOrigin =
            say(Say::AsLocked, project.lockFile.isEmpty() ? project.manifest : project.lockFile);
    } else if (!limits.isEmpty()) {
        const QList<Version> allowed = filtered(
            QList<Version>{installed} + situation.package.proven + boundsIn(limits, "[=<>~]="),
            isAllowed);
        // An exact pin holds even if it does not suit, so that the user learns why not.
        toolchain.release = (filtered(allowed,
                                      [&](const Version& release) {
                                          return suits(release, situation, toolchain);
                                      }) +
                             filtered(boundsIn(limits, "=="), isAllowed))
                                .value(0);
        const Demand demand = project.demandsOn(situation.package.name).first();
        if (!toolchain.release.isNull())
            toolchain.releaseOrigin = say(Say::AsRequired, demand.by, demand.requirement());
    }
}

void chooseNewest(const Situation& situation, Toolchain& toolchain)
{
    toolchain.releaseOrigin = say(Say::AsNewest);
    toolchain.release = suitableRelease(situation, toolchain);
    if (toolchain.release.isNull()) {
        toolchain.release = situation.package.proven.first();
        return;
    }
    Combination newest = combinationOf(situation.environment, toolchain);
    newest.release = situation.package.proven.first();
    if (toolchain.release == newest.release ||
        !matching(situation.package.limits, newest).isEmpty())
        toolchain.reasons << say(Say::ReleaseSuits, toolchain.release);
    else if (const QList<Limit> limits = limitsOn(situation, newest); !limits.isEmpty())
        toolchain.reasons << say(Say::ReleasePassedOver, newest.release, limits.first().reason);
    else
        toolchain.reasons << say(Say::ReleaseSuitsOthers, toolchain.release);
}

} // namespace

void chooseRelease(const Situation& situation, Toolchain& toolchain)
{
    const Choices& choices = situation.choices;
    toolchain.release =
        choices.source.isEmpty() ? versionOf(choices.release) : situation.sourceRelease;
    if (situation.package.isExtension)
        toolchain.release = versionOf(situation.package.source.version);
    if (!toolchain.release.isNull() || situation.package.isExtension)
        return;
    if (choices.release != latestName) {
        const Version installed = installedRelease(situation);
        if (situation.project)
            chooseFromProject(situation, installed, toolchain);
        if (toolchain.release.isNull() && suits(installed, situation, toolchain)) {
            toolchain.release = installed;
            toolchain.releaseOrigin = say(Say::AsInstalled);
        }
    }
    if (toolchain.release.isNull())
        chooseNewest(situation, toolchain);
    else
        toolchain.reasons << say(Say::ReleaseIs, toolchain.release, toolchain.releaseOrigin);
}

} // namespace opwright
