#include "foreseen_environment.h"

#include "core/discovery/installed_packages.h"
#include "setup_torch.h"

namespace opwright {
namespace {

bool needsToolkit(const Groundwork& work)
{
    return std::ranges::any_of(work.dependencies, &Dependency::isCompiled) ||
           !work.declaration.tree.extensions.isEmpty();
}

} // namespace

void foreseeEnvironment(Groundwork& work)
{
    Situation& situation = work.situation;
    Environment& environment = situation.environment;
    const auto torch = foreseenTorch(work.dependencies, work.declaration, situation);
    if (const Phrase obstacle =
            torch ? obstacleToTorch(*torch, situation, needsToolkit(work)) : Phrase();
        !obstacle.isEmpty())
        work.findings.prepend(
            unsuitableTorch(' ' + torch->version, obstacle, situation, needsToolkit(work)));
    const QList<Dependency> coming = filtered(work.pending(), std::not_fn(&Dependency::isCompiled));
    for (const Dependency& each : coming)
        environment.packages[each.name] = each.version.isEmpty() ? "0" : each.version;
    const QStringList names = mapped(coming, &Dependency::name);
    environment.demands.removeIf([&](const Demand& demand) { return names.contains(demand.by); });
    environment.brokenRequirements.removeIf(
        [&](const auto& each) { return names.contains(each.key()); });
    if (situation.createsEnvironment() && work.declaration.kind != ProjectKind::Uv)
        environment.packages["pip"] = environment.packages.value("pip", "0");
    if (situation.machine.programs.uv.isEmpty())
        situation.machine.programs.uv = work.uv;
    if (!torch)
        return;
    for (InstalledPackage& each : environment.installed) {
        // Another tool's build does not say which torch it is for, and it has been loaded with this
        // one.
        if (each.torch.isEmpty() && !each.isOwnBuild && environment.torch)
            each.torch = environment.torch->version;
        noteMisfit(each, names.contains(each.name) ? std::nullopt : torch, situation.machine);
    }
    environment.torch = torch;
    environment.torchError.clear();
    environment.cudaWheels = {};
    environment.packages["torch"] = torch->version;
}

} // namespace opwright
