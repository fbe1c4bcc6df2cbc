#include "step_times.h"

#include "core/store/probe_cache.h"

namespace opwright {
namespace {

QStringList timesKey(const PackagePlan& plan)
{
    return QStringList{
               "steps",           OPWRIGHT_VERSION,     platform::processorModel(),
               plan.package.name, plan.package.version, plan.toolchain.compiler.value().path} +
           plan.toolchain.architectures;
}

/// A step's name stays the same after a change of torch, of a flag or of a file's content.
QString nameOf(const Step& step)
{
    return step.ops.value(0) + ": " + step.title;
}

} // namespace

QList<Step> withMeasuredCosts(QList<Step> steps, const WheelBuild& build)
{
    const QJsonObject costs = rememberedProbe(build.context, timesKey(build.plan));
    for (Step& step : steps)
        step.cost = costs[nameOf(step)].toDouble(step.cost);
    return steps;
}

void noteTimes(const QList<Step>& steps, const QMap<QString, qint64>& milliseconds, double pace,
               const WheelBuild& build)
{

    QJsonObject costs = rememberedProbe(build.context, timesKey(build.plan));
    const double usualPace = build.plan.pace;
    for (const Step& step : steps) {
        const double seconds = static_cast<double>(milliseconds.value(step.output, -1)) / 1000;
        if (seconds >= fastestPace * step.cost * usualPace)
            costs[nameOf(step)] = seconds / pace;
    }
    rememberProbe(build.context, timesKey(build.plan), costs);
}

} // namespace opwright
