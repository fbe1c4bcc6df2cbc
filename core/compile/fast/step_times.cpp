#include "step_times.h"

#include "core/base/files.h"
#include "core/runtime/storage.h"

namespace opwright {
namespace {

QStringList timesKey(const PackagePlan& plan)
{
    return QStringList{"steps",
                       OPWRIGHT_VERSION,
                       platform::processorModel(),
                       plan.package.name,
                       plan.package.version,
                       plan.toolchain.compiler.value_or(Compiler()).path} +
           plan.toolchain.architectures;
}

/// It is the same after a change of torch, of a flag or of a file's content.
QString nameOf(const Step& step)
{
    return step.ops.value(0) + ": " + step.title;
}

} // namespace

QList<Step> withMeasuredCosts(QList<Step> steps, const Workshop& workshop)
{
    const QJsonObject costs = rememberedProbe(workshop.context, timesKey(workshop.plan));
    for (Step& step : steps)
        step.cost = costs[nameOf(step)].toDouble(step.cost);
    return steps;
}

void noteTimes(const QList<Step>& steps, const QMap<QString, qint64>& milliseconds, double pace,
               const Workshop& workshop)
{

    QJsonObject costs = rememberedProbe(workshop.context, timesKey(workshop.plan));
    const double usualPace = workshop.plan.pace;
    for (const Step& step : steps) {
        const double seconds = static_cast<double>(milliseconds.value(step.output, -1)) / 1000;
        if (seconds >= fastestPace * step.cost * usualPace)
            costs[nameOf(step)] = seconds / pace;
    }
    rememberProbe(workshop.context, timesKey(workshop.plan), costs);
}

} // namespace opwright
