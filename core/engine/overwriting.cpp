#include "overwriting.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/runtime/storage.h"

namespace opwright {
namespace {

QStringList overwritesKey(const Situation& situation)
{
    return {"overwrites", situation.environment.sitePackages, situation.choices.package,
            situation.choices.wheel};
}

} // namespace

Owners knownOverwrites(const Situation& situation, const Context& context)
{
    const QString& packages = situation.environment.sitePackages;
    const QJsonObject learnt = rememberedProbe(context, overwritesKey(situation));
    Owners owners = pairsOf(learnt);
    owners.removeIf(
        [&](const auto& each) { return !situation.environment.packages.contains(each.value()); });
    if (situation.wheel)
        owners.insert(overwrittenBy(situation.wheel->record, packages, situation.package.name));
    return owners;
}

void requireShown(const Owners& all, const Plan& plan, const Context& context)
{
    // Those that this job has added are not the user's yet.
    Owners owners = all;
    owners.removeIf(
        [&](const auto& each) { return !plan.environment.packages.contains(each.value()); });
    const QStringList unshown = filtered(
        owners.keys(), [&](const QString& path) { return !plan.overwritten.contains(path); });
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
