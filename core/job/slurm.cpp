#include "slurm.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/failure.h"

#include <QCoreApplication>

namespace opwright {
namespace {

constexpr qint64 slurmsMegabyte = 1 << 20;
constexpr int secondsForScontrol = 20;

NodeShare shareHere(const Host& host)
{
    const QString name = host.variable("SLURMD_NODENAME");
    if (name.isEmpty())
        return {};
    const int cores = host.variable("SLURM_CPUS_ON_NODE").toInt();
    const qint64 perNode = host.variable("SLURM_MEM_PER_NODE").toLongLong();
    const qint64 perCore = host.variable("SLURM_MEM_PER_CPU").toLongLong();
    return {name, cores, (perNode > 0 ? perNode : perCore * cores) * slurmsMegabyte};
}

/// As in "0-3,8".
int countInRanges(const QString& ranges)
{
    int count = 0;
    for (const QString& range : ranges.split(','))
        count += range.section('-', -1).toInt() - range.section('-', 0, 0).toInt() + 1;
    return count;
}

void listNodes(Allocation& allocation, const Context& context)
{
    const auto show = [&](const QStringList& words) {
        return runProgram({context.findProgram("scontrol"),
                           QStringList{"--details", "show"} + words,
                           context.variables,
                           {},
                           secondsForScontrol},
                          context.cancel)
            .output;
    };
    // The number of an array's last task is also that of the whole array.
    const QString answer = show({"job", allocation.job});
    const QString details =
        captured(answer, "^JobId=" + QRegularExpression::escape(allocation.job) +
                             R"( ([\s\S]*?)(?=^JobId=|\z))");
    if (const QString state = captured(details, R"(^\s*(JobState=\w+))");
        state != "JobState=RUNNING") {
        allocation.fault = state.isEmpty() ? "scontrol: " + answer.simplified() : state;
        return;
    }
    for (const NodeShare& range : nodeRangesIn(details)) {
        const QString names = range.name.contains(QRegularExpression(R"([\[,])"))
                                  ? show({"hostnames", range.name})
                                  : range.name;
        for (const QString& name : allCaptured(names, R"(^(\S+)$)"))
            allocation.nodes << NodeShare{name, range.cores, range.memory};
    }
}

} // namespace

Allocation findAllocation(const Context& context)
{
    Allocation allocation{context.variable("SLURM_JOB_ID")};
    if (allocation.job.isEmpty() || platform::isWindows())
        return {};
    allocation.here = shareHere(context);
    const QString wish = context.variable("OPWRIGHT_SLURM");
    if (!QStringList{"", "auto", "always", "off"}.contains(wish))
        throw badInput(Cause::BadOptionValue, fact::option("OPWRIGHT_SLURM") + fact::value(wish) +
                                                  fact::allowed("auto, always, off"));
    allocation.takesShortBuilds = wish == "always";
    if (context.findProgram("srun").isEmpty() || context.findProgram("scontrol").isEmpty())
        return allocation;
    listNodes(allocation, context);
    // srun does not pass on the memory that it has asked for.
    for (const NodeShare& node : allocation.nodes) {
        if (node.name == allocation.here.name && allocation.here.memory == 0)
            allocation.here.memory = node.memory;
    }
    // Where srun has started a copy of Opwright on each node, each keeps to its own.
    const bool isOneOfSeveral = context.variable("SLURM_STEP_NUM_TASKS").toInt() > 1 &&
                                context.variable("SLURM_PTY_PORT").isEmpty();
    if (wish == "off" || isOneOfSeveral)
        return {allocation.job, allocation.here};
    // A shell that is a step can have fewer cores than the job has on its node.
    const auto isAllHere = [&](const NodeShare& node) {
        return node.name == allocation.here.name &&
               node.cores <= resourcesWithin(allocation.here).cores;
    };
    allocation.compilesHere = allocation.nodes.removeIf(isAllHere) > 0;
    return allocation;
}

QList<NodeShare> nodeRangesIn(const QString& details)
{
    static const QRegularExpression line(R"(^ +Nodes=(\S+) CPU_IDs=([\d,-]+) Mem=(\d+))",
                                         QRegularExpression::MultilineOption);
    QList<NodeShare> ranges;
    for (const auto& match : line.globalMatch(details))
        ranges << NodeShare{match.captured(1), countInRanges(match.captured(2)),
                            match.captured(3).toLongLong() * slurmsMegabyte};
    return ranges;
}

platform::Resources resourcesWithin(const NodeShare& share)
{
    platform::Resources resources = platform::resources();
    if (share.cores > 0)
        resources.cores = std::min(resources.cores, share.cores);
    if (share.memory > 0) {
        const qint64 own = platform::memoryOfTrees({QCoreApplication::applicationPid()}).first();
        resources.freeMemory = std::clamp<qint64>(share.memory - own, 0, resources.freeMemory);
    }
    return resources;
}

Command stepOn(const QString& node, const QString& job, const QStringList& words, const Host& host)
{
    // srun takes the others as options, and they describe the job's own tasks: their number, their
    // memory and GPUs, the cores that they are bound to, and where their output goes.
    static const QRegularExpression findsCluster(
        "^SLURM_(CONF|CONF_SERVER|CLUSTER_NAME|WORKING_CLUSTER|JWT|NODE_ALIASES|SACK_SOCKET)$");
    Variables variables = host.variables;
    for (const QString& name : variables.keys().filter(QRegularExpression("^(SLURMD?|SRUN)_"))) {
        if (!name.contains(findsCluster))
            variables.remove(name);
    }
    // A step that claimed anything for itself would wait for a shell that is a step too.
    const QStringList options{
        "--jobid=" + job, "--nodelist=" + node, "--nodes=1",       "--ntasks=1", "--overlap",
        "--mem=0",        "--gres=none",        "--cpu-bind=none", "--mpi=none", "--export=ALL",
        "--quiet",        "--job-name=opwright"};
    return {host.findProgram("srun"), options + words, variables, QDir::rootPath()};
}

} // namespace opwright
