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

QStringList survivorsAmong(const QList<OpResult>& ops, const Plan& plan)
{
    const QStringList failed = namesOfFailed(ops);
    QStringList survivors;
    for (const OpResult& op : ops) {
        const Op* known = plan.package.find(op.name);
        const OpVariant* variant =
            known ? known->variantFor(plan.toolchain.accelerator, plan.toolchain.release) : nullptr;
        const QStringList needed =
            QStringList{op.name} + (variant ? variant->companions : QStringList());
        if (std::ranges::none_of(needed,
                                 [&](const QString& name) { return failed.contains(name); }))
            survivors << op.name;
    }
    return survivors;
}

Findings JobResult::allFindings() const
{
    Findings all;
    for (const OpResult& op : ops)
        addMissing(all, op.findings, op.name);
    addMissing(all, findings);
    return all;
}

QStringList JobResult::survivors(const Plan& plan) const
{
    return delivered || namesOfFailed(ops).isEmpty() ? QStringList() : survivorsAmong(ops, plan);
}

Choices JobResult::choicesAfter(Choices choices, const Plan& plan) const
{
    choices.holdAccelerator(plan.toolchain.accelerator);
    if (createdEnvironment) {
        choices.python = plan.environment.python;
        choices.newEnvironment.clear();
    }
    return choices;
}

Situation JobResult::situationAfter(const Plan& plan) const
{
    Situation situation = plan;
    situation.choices = choicesAfter(plan.choices, plan);
    // The job itself may have left an install to undo.
    situation.environment.history.stamp.clear();
    return situation;
}

} // namespace opwright
