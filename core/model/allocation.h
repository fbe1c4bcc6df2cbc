#pragma once

#include <QList>
#include <QString>

namespace opwright {

/// What Slurm has given a job on one machine. 0 stands for no limit.
struct NodeShare {
    QString name;
    int cores = 0;
    qint64 memory = 0;

    bool operator==(const NodeShare&) const = default;
};

/// The Slurm job in which Opwright runs.
struct Allocation {
    QString job;
    NodeShare here;
    QList<NodeShare> nodes; ///< Those that would compile through srun.
    /// This machine's share is at Opwright's own disposal, so it is not among `nodes`.
    bool compilesHere = true;
    bool takesShortBuilds = false;
    QString fault; ///< What scontrol said in place of listing the nodes.
};

} // namespace opwright
