#pragma once

#include "core/compile/wheel_build.h"
#include "scheduler.h"

namespace opwright {

/// Finds the machines on which a build's steps run.
class SlotFinder {
public:
    explicit SlotFinder(const WheelBuild& build) : m_build(build) {}

    /// The first time that steps are worth it, this tries the Slurm job's nodes and logs the
    /// outcome. `remote` is what a launcher's own workers take.
    Slots slotsFor(const QList<Step>& steps, int remote);

private:
    QList<Node*> triedNodes(qsizetype compiles) const;
    QStringList toolFiles() const;
    void tryNode(Node& node, const QStringList& tools) const;

    const WheelBuild& m_build;
    std::optional<QList<Node*>> m_nodes;
};

} // namespace opwright
