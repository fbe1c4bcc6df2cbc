#include "core/base/text.h"
#include "core/runtime/journal.h"
#include "judges.h"
#include "rules.h"

namespace opwright {
namespace {

Phrases requirementChanges(const Plan& plan)
{
    Phrases changes;
    QStringList added;
    for (const Requirement& requirement : plan.requirements) {
        const QString installed = plan.environment.packages.value(requirement.name);
        const QString shown = shownRequirements({requirement}).first();
        if (installed.isEmpty() || !requirement.extras.isEmpty())
            added << shown;
        if (installed.isEmpty() ||
            (!requirement.extras.isEmpty() && satisfies(installed, requirement.specifier)))
            continue;
        const bool isSure =
            plan.requirementStates.value(requirement.line) == RequirementState::Unmet;
        changes << (isSure ? say(Say::ReplacePackage, requirement.name, installed, shown)
                           : say(Say::ReplaceUnlessItSuits, requirement.name, installed, shown));
    }
    if (!added.isEmpty())
        changes.prepend(say(Say::InstallRequirements, plan.environment.prefix, added));
    return changes;
}

Phrases overwritingChanges(const Plan& plan)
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

Phrases installChanges(const Plan& plan)
{
    const Environment& environment = plan.environment;
    Phrases changes;
    if (const auto& installed = environment.installed; installed && !environment.ownsInstalled()) {
        changes << say(Say::LeaveOtherCopy, installed->folder, plan.package.title);
    } else if (installed) {
        QStringList lost = installed->ops;
        lost.removeIf([&](const QString& op) { return plan.ops.contains(op); });
        changes << (lost.isEmpty() || plan.package.isExtension
                        ? say(Say::RemoveInstalled, installed->version, plan.package.title)
                        : say(Say::RemoveInstalledOps, installed->version, lost));
    }
    const QString journal = Journal::home(environment.sitePackages);
    const Version& release = plan.toolchain.release;
    if (plan.runsOthersCode() && !plan.package.source.requirements &&
        !plan.choices.withoutRequirements)
        changes << say(Say::InstallLateRequirements);
    if (const QStringList lacking = filtered(
            plan.cudaLibrariesLacking(),
            [&](const QString& part) { return !environment.cudaWheels.parts.contains(part); });
        !lacking.isEmpty())
        changes << say(Say::InstallCudaLibraries,
                       QStringList(lacking).replaceInStrings(QRegularExpression("^"), "nvidia-"));
    return changes << (plan.package.isExtension
                           ? say(Say::InstallExtension, plan.package.titleWith(release),
                                 environment.prefix)
                           : say(Say::InstallPackage, release, environment.prefix, plan.ops))
                   << (plan.choices.skipFailed ? say(Say::KeepAndSkip, journal)
                                               : say(Say::KeepAndUndo, journal));
}

} // namespace

Phrases changesOf(const Plan& plan)
{
    const Environment& environment = plan.environment;
    Phrases changes;
    if (const qint64 bytes = plan.compilerDownload())
        changes << say(Say::DownloadCompiler, sizeText(bytes), plan.machine.programs.ownFolder);
    if (environment.history.isHalfMade)
        changes << say(Say::DeleteHalfMade, environment.prefix);
    if (plan.createsEnvironment() && environment.torch)
        changes << say(Say::CreateEnvironment, environment.prefix, plan.choices.python)
                << (environment.torch->index.isEmpty()
                        ? say(Say::InstallTorch, environment.torch->version)
                        : say(Say::InstallTorchFrom, environment.torch->version,
                              withoutCredentials(environment.torch->index)));
    changes += requirementChanges(plan);
    if (plan.runsOthersCode())
        changes << (plan.package.source.isFromIndex
                        ? say(Say::RunSetupFrom, plan.package.source.spec, plan.indexes)
                        : say(Say::RunSetup, plan.package.source.spec));
    changes += overwritingChanges(plan);
    for (const Demand& demand : demandsBrokenByPlan(plan, plan.toolchain, plan.requirements))
        changes << say(Say::BreakPackage, demand.by, demand.requirement());
    if (plan.choices.goal == Goal::Build)
        changes << say(Say::WriteWheel, plan.package.titleWith(plan.toolchain.release),
                       plan.choices.outputFolder);
    else
        changes += installChanges(plan) + projectChangesOf(plan);
    if (plan.changesEnvironment() && !environment.history.savedReleases.isEmpty())
        changes << say(Say::GiveUpUndo, environment.history.savedReleases,
                       Journal::home(environment.sitePackages));
    return changes;
}

} // namespace opwright
