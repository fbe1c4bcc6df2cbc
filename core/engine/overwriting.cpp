#include "overwriting.h"

#include "core/base/json_values.h"
#include "core/model/failure.h"
#include "core/store/probe_cache.h"

namespace opwright {
namespace {

QStringList overwritesKey(const Situation& situation)
{
    return {"overwrites", situation.environment.sitePackages, situation.wanted.spec,
            situation.wheelFile()};
}

Owners ofUsersPackages(Owners owners, const Environment& environment)
{
    owners.removeIf([&](const auto& each) { return !environment.packages.contains(each.value()); });
    return owners;
}

} // namespace

Owners knownOverwrites(const Situation& situation, const Context& context)
{
    const QString& packages = situation.environment.sitePackages;
    Owners owners = ofUsersPackages(pairsOf(rememberedProbe(context, overwritesKey(situation))),
                                    situation.environment);
    if (situation.wheel)
        owners.insert(overwrittenBy(situation.wheel->record, packages, situation.package.name));
    return owners;
}

void requireShown(const Owners& all, const PackagePlan& plan, const Context& context)
{
    // The packages that this job has added are not the user's yet.
    Owners owners = ofUsersPackages(all, plan.environment);
    const QStringList unshown = without(owners.keys(), plan.overwritten);
    if (unshown.isEmpty())
        return;
    owners.insert(plan.overwritten);
    rememberProbe(context, overwritesKey(plan), objectOf(owners));
    // Another review would not name them either, and the job would go round for ever.
    if (rememberedProbe(context, overwritesKey(plan)) != objectOf(owners))
        throw writeError(context.cachePath("probes"));
    throw Failure(Cause::ChangedSinceReviewOverwrite,
                  fact::path(unshown.first()) + fact::package(owners[unshown.first()]));
}

} // namespace opwright
