#include "core/build/partial_wheel.h"

#include "core/build/wheel.h"
#include "core/catalog/catalog.h"
#include "core/common/storage.h"
#include "core/common/text.h"
#include "core/diagnosis/failure.h"
#include "core/process/python_task.h"

namespace opwright {

QStringList survivorsAmong(const QList<OpResult>& ops, const Plan& plan)
{
    QStringList failed;
    for (const OpResult& op : ops) {
        if (op.state == OpState::Failed)
            failed << op.name;
    }
    QStringList survivors;
    for (const OpResult& op : ops) {
        const OpVariant* variant =
            catalog().find(op.name)->variantFor(plan.toolchain.accelerator, plan.toolchain.release);
        const QStringList needed =
            QStringList{op.name} + (variant ? variant->companions : QStringList());
        if (std::none_of(needed.begin(), needed.end(),
                         [&](const QString& name) { return failed.contains(name); }))
            survivors << op.name;
    }
    return survivors;
}

QString deliverWithoutFailed(const QString& wheel, QList<OpResult>& ops, const Plan& plan,
                             JobContext& context)
{
    const QStringList survivors = survivorsAmong(ops, plan);
    if (survivors.isEmpty())
        return {};
    QJsonObject modules;
    for (OpResult& op : ops) {
        if (survivors.contains(op.name))
            continue;
        modules[op.name] = catalog().find(op.name)->module;
        if (op.state != OpState::Failed) {
            op = {op.name,
                  OpState::Failed,
                  {},
                  {makeFinding("op-left-out/companion", {{"op", op.name}})}};
            context.report(op);
        }
    }

    context.startStage(Text::tr("Packing the wheel without %1").arg(modules.keys().join(", ")));
    const ScratchFolder scratch;
    const Command python{plan.environment.python, {}, cleanEnvironment(), scratch.path()};
    const QJsonObject request{{"wheel", wheel}, {"folder", scratch.path()}, {"modules", modules}};
    const TaskResult result =
        PythonTask(python, "repack", request, context.cancel(), context.sink()).finish();
    if (!result.succeeded()) {
        throw Failure(makeFinding(result.cause().isEmpty() ? "wheel-unreadable" : result.cause(),
                                  {{"path", wheel}, {"detail", result.detail()}}));
    }
    return deliverWheel(result.answer["wheel"].toString(), result.answer["manifest"].toObject(),
                        plan);
}

} // namespace opwright
