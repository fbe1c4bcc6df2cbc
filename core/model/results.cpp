#include "results.h"

namespace opwright {

QString nameOf(OpState state)
{
    return std::array{"built", "ran", "loaded", "failed"}[static_cast<size_t>(state)];
}

QStringList namesOfFailed(const QList<OpResult>& ops)
{
    return mapped(filtered(ops, &OpResult::hasFailed), &OpResult::name);
}

QStringList PackageResult::survivors() const
{
    const QStringList failed = namesOfFailed(ops);
    QStringList names;
    for (const OpResult& op : ops) {
        const Op* known = package.find(op.name);
        const OpVariant* variant =
            known ? known->variantFor(accelerator, package.release()) : nullptr;
        const QStringList needed =
            QStringList{op.name} + (variant ? variant->companions : QStringList());
        if (without(needed, failed) == needed)
            names << op.name;
    }
    return names;
}

QList<OpResult> JobResult::ops() const
{
    return concatenated(packages, [](PackageResult each) {
        for (OpResult& op : each.ops)
            op.package = each.package.name;
        return each.ops;
    });
}

Phrases JobResult::cures() const
{
    return concatenated(packages, &PackageResult::cures);
}

Findings JobResult::allFindings() const
{
    Findings all;
    for (const OpResult& op : ops())
        addMissing(all, op.findings, op.name);
    for (const PackageResult& each : packages)
        addMissing(all, each.findings);
    addMissing(all, findings);
    return all;
}

Situation JobResult::situationAfter(const Plan& plan) const
{
    Situation situation = plan.common();
    for (const PackagePlan& each : plan.packages)
        situation.request.wanted(each.package.name).carried.accelerator =
            each.toolchain.accelerator;
    // Any other try gives those wheels a new chance.
    for (const PackageResult& each : filtered(packages, [&](const PackageResult& own) {
             return mapped(plan.packages, &Situation::name).contains(own.package.name);
         }))
        situation.request.wanted(each.package.name).carried.passedOver =
            hasCause(findings, Cause::ReviewNeeded) ? each.search.passedOver : QList<PassedWheel>();
    if (createdEnvironment) {
        situation.request.python = situation.environment.python;
        situation.request.newEnvironment.clear();
    }
    // The job itself may have left an install to undo.
    situation.environment.history.stamp.clear();
    return situation;
}

} // namespace opwright
