#include "changes.h"

#include "setup_rules.h"

#include "core/base/text.h"
#include "core/store/journal.h"
#include "demand_rules.h"
#include "project_rules.h"

namespace opwright {
namespace {

Phrases requirementChanges(const Plan& plan)
{
    const Environment& environment = plan.common().environment;
    Phrases changes;
    QStringList added;
    for (const Requirement& requirement : plan.requirements) {
        const QString installed = environment.packages.value(requirement.name);
        const QString shown = shownRequirements({requirement}).first();
        if (installed.isEmpty() || !requirement.extras.isEmpty())
            added << shown;
        if (installed.isEmpty() ||
            (!requirement.extras.isEmpty() && satisfies(installed, requirement.specifier)))
            continue;
        const bool isSure = std::ranges::any_of(plan.packages, [&](const PackagePlan& each) {
            return each.requirementStates.value(requirement.line) == RequirementState::Unmet;
        });
        changes << (isSure ? say(Say::ReplacePackage, requirement.name, installed, shown)
                           : say(Say::ReplaceUnlessItSuits, requirement.name, installed, shown));
    }
    if (!added.isEmpty())
        changes.prepend(say(Say::InstallRequirements, environment.prefix, added));
    return changes;
}

Phrases overwritingChanges(const PackagePlan& plan)
{
    QMap<QString, QStringList> byOwner;
    for (const auto& [path, owner] : plan.overwritten.asKeyValueRange())
        byOwner[owner] << path;
    constexpr int mostShown = 20;
    return mapped(byOwner.keys(), [&](const QString& owner) {
        const QStringList& paths = byOwner[owner];
        return say(Say::OverwriteFiles, owner, static_cast<int>(paths.size()),
                   paths.size() > mostShown ? paths.first(mostShown) << "..." : paths);
    });
}

Phrases installChanges(const PackagePlan& plan)
{
    const Environment& environment = plan.environment;
    const Package& package = plan.package;
    Phrases changes;
    if (const auto installed = plan.installed(); installed && !environment.owns(*installed)) {
        changes << say(Say::LeaveOtherCopy, installed->folder, package.title());
    } else if (installed) {
        const QStringList lost =
            filtered(package.opsMeant(installed->opsAndParts()), [&](const QString& name) {
                const Op* op = package.find(name);
                return op ? !plan.ops.contains(op->name) : installed->hasRecord;
            });
        changes << (lost.isEmpty() ? say(Say::RemoveInstalled, installed->version, package.title())
                                   : say(Say::RemoveInstalledOps,
                                         package.title() + ' ' + installed->version, lost));
    }
    if (plan.supply() == Supply::Editable)
        changes << say(Say::WriteIntoCheckout, package.origin.checkout());
    if (plan.addsLateRequirements() && !package.survey.knowsRequirements)
        changes << say(Say::InstallLateRequirements);
    QStringList lacking = without(plan.cudaLibrariesLacking(), environment.cudaWheels.parts);
    if (!lacking.isEmpty())
        changes << say(Say::InstallCudaLibraries,
                       lacking.replaceInStrings(QRegularExpression("^"), "nvidia-"));
    if (!package.survey.compiles)
        return changes << say(Say::InstallPythonCode, package.titleWithVersion(),
                              environment.prefix);
    return changes << (package.choosesOps() ? say(Say::InstallPackage, package.titleWithVersion(),
                                                  environment.prefix, plan.ops)
                                            : say(Say::InstallExtension, package.titleWithVersion(),
                                                  environment.prefix));
}

Phrases wheelChanges(const PackagePlan& plan)
{
    const PublishedWheel& wheel = plan.search.chosen.value();
    Phrases changes{plan.search.awaitsDownload()
                        ? say(Say::DownloadWheel, wheel.fileName, wheel.giver())
                        : say(Say::TakeWheel, wheel.fileName, wheel.giver())};
    if (plan.search.awaitsDownload() && !plan.wanted.withoutRequirements)
        changes << say(Say::InstallWheelRequirements);
    return changes << say(Say::FallBackToBuild, plan.package.title());
}

Phrases packageChanges(const PackagePlan& plan, const QList<Requirement>& requirements)
{
    const Origin& origin = plan.package.origin;
    if (plan.isKept)
        return {};
    Phrases changes = plan.search.chosen ? wheelChanges(plan) : Phrases();
    if (plan.runsOthersCode())
        changes << (origin.isIndex() ? say(Say::RunSetupFrom, origin.spec, origin.indexes)
                                     : say(Say::RunSetup, origin.spec));
    changes += overwritingChanges(plan);
    for (const Demand& demand : demandsBrokenByPlan(plan, requirements))
        changes << say(Say::BreakPackage, demand.by, demand.requirement());
    if (plan.installs())
        return changes + installChanges(plan);
    return changes << say(Say::WriteWheel, plan.package.titleWithVersion(),
                          plan.request.outputFolder);
}

Phrases newEnvironmentChanges(const Situation& situation)
{
    const Environment& environment = situation.environment;
    Phrases changes;
    if (environment.history.isHalfMade)
        changes << say(Say::DeleteHalfMade, environment.prefix);
    if (const auto& torch = environment.torch; torch && situation.createsEnvironment())
        changes << say(Say::CreateEnvironment, environment.prefix, situation.request.python)
                << (torch->cuda.isEmpty()    ? say(Say::InstallCpuTorch, torch->version)
                    : torch->index.isEmpty() ? say(Say::InstallTorch, torch->version)
                                             : say(Say::InstallTorchFrom, torch->version,
                                                   withoutCredentials(torch->index)));
    return changes;
}

} // namespace

Phrases changesOf(const Plan& plan)
{
    const Situation& common = plan.common();
    const QString journal = Journal::home(common.environment.sitePackages);
    Phrases changes;
    QStringList installed;
    for (const PackagePlan& each : plan.packages) {
        if (const qint64 bytes = each.compilerDownload())
            changes << say(Say::DownloadCompiler, sizeText(bytes),
                           common.machine.programs.ownFolder);
        if (common.installs() && !each.isKept)
            installed << each.package.name;
    }
    changes += (plan.groundwork ? changesOf(*plan.groundwork) : newEnvironmentChanges(common)) +
               requirementChanges(plan);
    for (const PackagePlan& each : plan.packages)
        changes += packageChanges(each, plan.requirements);
    // A setup's new environment has nothing to keep.
    const auto& work = plan.groundwork;
    if (work ? !common.createsEnvironment() && !work->pending().isEmpty()
             : common.installs() && plan.changesEnvironment())
        changes << (common.request.skipFailed ? say(Say::KeepAndSkip, journal)
                                              : say(Say::KeepAndUndo, journal));
    changes += concatenated(plan.packages, projectChangesOf);
    const QStringList saved =
        concatenated(endedByInstall(common.environment.history.undoable, installed),
                     &UndoableChange::savedReleases);
    if (plan.changesEnvironment() && !saved.isEmpty())
        changes << say(Say::GiveUpUndo, saved, journal);

    // What several packages need is said once.
    return distinct(changes);
}

} // namespace opwright
