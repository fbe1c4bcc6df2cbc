#include "siblings.h"

#include "core/model/failure.h"
#include "core/packages/config_ops.h"

namespace opwright {
namespace {

QList<PackageRequirement> requirementsOn(const QString& name, const Situation& situation)
{
    return filtered(situation.package.requirements, [&](const PackageRequirement& each) {
        return each.name == name &&
               situation.requirementStates.value(each.line) != RequirementState::Elsewhere;
    });
}

bool needsToBuild(const Situation& situation, const QString& name)
{
    return situation.builds() &&
           (mapped(situation.package.survey.imports, normalisedName).contains(name) ||
            std::ranges::any_of(requirementsOn(name, situation), &PackageRequirement::toBuild));
}

/// What no package takes stays, so that it is refused.
bool isForOthers(const Package& own, const QList<Package>& packages,
                 const std::function<bool(const Package&)>& takes)
{
    return !takes(own) && std::ranges::any_of(packages, takes);
}

} // namespace

QMap<QString, QString> settingsFor(const QString& package, const QMap<QString, QString>& given,
                                   const QStringList& names)
{
    QMap<QString, QString> settings = given;
    for (const QString& key : given.keys().filter(":")) {
        const QString name = normalisedName(key.section(':', 0, 0));
        if (!names.contains(name))
            throw badInput(Cause::BadOptionSet, fact::value(key.section(':', 1)) +
                                                    fact::name(name) + fact::found(names));
        settings.remove(key);
        if (name == package)
            settings[key.section(':', 1)] = given[key];
    }
    return settings;
}

void leaveOpsToOthers(Wanted& wanted, const Package& own, const QList<Package>& packages)
{
    if (isForOthers(own, packages,
                    [&](const Package& each) { return takesConfig(each, wanted.config); })) {
        wanted.config.clear();
        wanted.ops.removeAll(configuredOpsName);
    }
    wanted.ops.removeIf([&](const QString& op) {
        return isForOthers(own, packages, [&](const Package& each) {
            return each.choosesOps() && (op == "all" || each.find(op) || each.findPreset(op));
        });
    });
}

void distributeChoices(Request& request, const QList<Package>& packages)
{
    for (qsizetype index = 0; index < packages.size(); ++index) {
        const Package& own = packages[index];
        Wanted& wanted = request.packages[index];
        wanted.settings = settingsFor(own.name, wanted.settings, mapped(packages, &Package::name));
        if (isForOthers(own, packages,
                        [](const Package& each) { return !each.recipe.releases.option.isEmpty(); }))
            wanted.release = wanted.source = {};
        leaveOpsToOthers(wanted, own, packages);
    }
}

QList<Situation> inOrderOfNeed(QList<Situation> situations)
{
    QMap<QString, QString> versions;
    for (const Situation& each : situations) {
        if (versions.contains(each.package.name))
            throw badInput(Cause::BadOptionTwice, fact::name(each.package.name));
        versions[each.package.name] = each.package.version;
    }
    for (Situation& each : situations) {
        each.siblings.versions = versions;
        each.siblings.versions.remove(each.package.name);
        each.siblings.needed = filtered(each.siblings.versions.keys(), [&](const QString& name) {
            return needsToBuild(each, name) ||
                   (each.installs() && !requirementsOn(name, each).isEmpty());
        });
    }
    QList<Situation> ordered;
    while (!situations.isEmpty()) {
        const QStringList waiting = mapped(situations, &Situation::name);
        const auto waitsFor = [&](const Situation& each) {
            const QStringList open = filtered(
                each.siblings.needed, [&](const QString& name) { return waiting.contains(name); });
            // In a circle, a package that needs the others only to run can go first.
            return std::pair(
                std::ranges::any_of(open,
                                    [&](const QString& name) { return needsToBuild(each, name); }),
                !open.isEmpty());
        };
        ordered << situations.takeAt(std::ranges::min_element(situations, {}, waitsFor) -
                                     situations.begin());
    }
    return ordered;
}

Findings judgeSiblings(const Situation& situation)
{
    Findings findings;
    for (const QString& name : situation.siblings.needed) {
        const QString version = situation.siblings.versions[name];
        if (!situation.installs() && !situation.environment.packages.contains(name))
            findings << makeFinding(Cause::PackageNeedsOtherBuild, fact::name(name));
        for (const Requirement& each : requirementsOn(name, situation)) {
            if (situation.installs() && !version.isEmpty() && !satisfies(version, each.specifier))
                findings << makeFinding(Cause::PackageNeedsOtherVersion,
                                        fact::needed(shownRequirements({each})) +
                                            fact::found(name + ' ' + version));
        }
    }
    return findings;
}

} // namespace opwright
