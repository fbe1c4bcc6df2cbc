#pragma once

#include "node.h"
#include "watched_runs.h"

namespace opwright {

/// The machines that compile for a job. All its packages share them.
class Workers {
public:
    Workers() = default;
    Q_DISABLE_COPY_MOVE(Workers)

    /// Its step starts when it is first asked for, and ends with the job.
    Node& node(const NodeShare& share, const QString& job, const Host& host)
    {
        const QMutexLocker lock(&m_mutex);
        const auto found = std::ranges::find(m_nodes, share, &Node::share);
        return found != m_nodes.end() ? *found : m_nodes.emplace_back(share, job, host, m_hashes);
    }

    ~Workers()
    {
        // So that the steps end side by side.
        for (Node& each : m_nodes)
            each.drop({});
    }

    MemoryLedger ledgerHere;
    WatchedRuns runsHere;

private:
    QMutex m_mutex;
    FileHashes m_hashes;
    std::list<Node> m_nodes;
};

} // namespace opwright
