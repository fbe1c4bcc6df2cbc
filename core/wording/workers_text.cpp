#include "workers_text.h"

#include "core/rules/capacity.h"
#include "wording.h"

namespace opwright {

QString engineTextOf(const PackagePlan& plan)
{
    if (plan.usesStockEngine())
        return Text::tr("stock (pip wheel)");
    if (const QList<NodeShare> nodes = nodesFor(plan); !nodes.isEmpty())
        return Text::tr("fast, about %1 at a time").arg(jobsWith(nodes, plan));
    const int most = mostJobsHere(plan);
    return most > plan.jobs ? Text::tr("fast, %1 at a time, and up to %2 as memory allows")
                                  .arg(plan.jobs)
                                  .arg(most)
                            : Text::tr("fast, %1 at a time").arg(plan.jobs);
}

QString nodesTextOf(const PackagePlan& plan)
{
    const Allocation& allocation = plan.machine.allocation;
    QList<NodeShare> nodes = nodesFor(plan);
    if (nodes.isEmpty())
        return {};
    if (allocation.compilesHere)
        nodes.prepend(allocation.here);
    const QString names = mapped(nodes, &NodeShare::name).join(", ");
    return (allocation.takesShortBuilds
                ? Text::tr("job %1 compiles on %2")
                : Text::tr("job %1 compiles on %2, unless the build is short"))
        .arg(allocation.job, names);
}

} // namespace opwright
