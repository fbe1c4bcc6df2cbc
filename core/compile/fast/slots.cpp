#include "slots.h"

#include "core/base/parallel.h"
#include "core/job/workers.h"
#include "core/rules/capacity.h"
#include "steps.h"

namespace opwright {

Slots SlotFinder::slotsFor(const QList<Step>& steps, int remote)
{
    const PackagePlan& plan = m_build.plan;
    const Allocation& allocation = plan.machine.allocation;
    const QList<Step> movable = filtered(steps, [&](const Step& step) {
        return allocation.fault.isEmpty() ? !step.commandForNodes.isEmpty()
                                          : step.kind != Step::Kind::Link;
    });
    double seconds = 0;
    for (const Step& step : movable)
        seconds += step.cost * plan.pace;
    if (!m_nodes && isWorthNodes(movable.size(), seconds, plan))
        m_nodes = triedNodes(movable.size());
    const QList<Node*> nodes = filtered(m_nodes.value_or(QList<Node*>()),
                                        [](const Node* node) { return !node->isLost(); });

    Slots room{.here = mostJobsHere(plan), .remote = remote};
    room.likely = jobsWith(mapped(nodes, &Node::share), plan) + remote;
    room.shareHere = allocation.here;
    room.followsMemory = plan.request.tools.jobs == 0;
    room.mayRiskKills = !plan.machine.resources.oneKillEndsAll;
    room.pace = plan.pace;
    for (Node* node : nodes)
        room.nodes << Slots::OnNode{node, mostJobsOn(node->cores(), plan)};
    room.sparesHere = !allocation.compilesHere;
    room.launcher = plan.launcher;
    return room;
}

QList<Node*> SlotFinder::triedNodes(qsizetype compiles) const
{
    const Allocation& allocation = m_build.plan.machine.allocation;
    JobContext& context = m_build.context;
    if (!allocation.fault.isEmpty())
        context.log(say(Say::NodesUnknown, allocation.job, allocation.fault));
    // Some are to spare, as not all may pass their trial.
    QList<Node*> nodes =
        mapped(nodesFor(m_build.plan).mid(0, 2 * compiles), [&](const NodeShare& each) {
            return &context.workers().node(each, allocation.job, context);
        });
    if (nodes.isEmpty())
        return {};
    const QStringList tools = toolFiles();
    mapInParallel(nodes, static_cast<int>(nodes.size()), [&](Node* node) {
        tryNode(*node, tools);
        return node;
    });
    nodes.removeIf([&](Node* node) { return reportIfLost(*node, context); });
    QStringList names = mapped(nodes, [](const Node* node) { return node->share.name; });
    if (allocation.compilesHere)
        names.prepend(allocation.here.name);
    context.log(nodes.isEmpty() ? say(Say::NoNodeLeft)
                                : say(Say::CompilingOnNodes, allocation.job, names));
    return nodes;
}

/// The programs that shape an object.
QStringList SlotFinder::toolFiles() const
{
    const Toolchain& toolchain = m_build.plan.toolchain;
    const Compiler& compiler = toolchain.compiler.value();
    Host asInBuild = m_build.context;
    asInBuild.variables = m_build.variables;
    QStringList files{compiler.path, compiler.cPath};
    for (const QString part : {"cc1plus", "as"}) {
        files << asInBuild.findProgram(
            m_build.outputOf({compiler.path, "-print-prog-name=" + part}).trimmed());
    }
    if (toolchain.toolkit) {
        for (const char* part : {"/bin/nvcc", "/bin/cudafe++", "/bin/ptxas", "/bin/fatbinary",
                                 "/nvvm/bin/cicc", "/nvvm/libdevice/libdevice.10.bc"})
            files << toolchain.toolkit->root + part;
    }
    return filtered(nonEmpty(files), pathExists);
}

void SlotFinder::tryNode(Node& node, const QStringList& tools) const
{
    const auto whileWaiting = [&] { m_build.context.cancel.throwIfCancelled(); };
    const QString folder = temporaryFolderOf(node);
    const QString source = folder + "/trial.cpp";
    const QString object = folder + "/trial.o";
    writeScratchFile(m_build.path(source), "int trial;\n");
    Command compile = placeOn(node, placeForSteps(m_build));
    compile.program = m_build.plan.toolchain.compiler.value().path;
    compile.arguments = {"-c", source, "-o", object};
    try {
        if (!node.firstDifferent({m_build.path(source)}, whileWaiting).isEmpty()) {
            node.drop(say(Say::NodeLacksFolder, m_build.context.cacheFolder));
        } else if (const QString tool = node.firstDifferent(tools, whileWaiting); !tool.isEmpty()) {
            node.drop(say(Say::NodeDiffers, tool));
        } else if (const ProcessResult result = node.run(0, compile, {}, whileWaiting);
                   !result.succeeded() || !pathExists(m_build.path(object))) {
            const QString error = result.output.trimmed().section('\n', 0, 0);
            node.drop(error.isEmpty() ? say(Say::NodeFailsAlone, fileNameOf(source)) : error);
        }
    } catch (const NodeLost&) {
        return; // It has its reason.
    }
}

} // namespace opwright
