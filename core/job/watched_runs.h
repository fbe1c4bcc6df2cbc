#pragma once

#include "core/base/child_process.h"
#include "core/model/allocation.h"
#include "memory_ledger.h"

namespace opwright {

/// Runs programs on this machine, each on its caller's thread, and sees how much memory they take.
class WatchedRuns {
public:
    /// A program without a folder is sought on the command's own PATH. `whileWaiting` can throw to
    /// stop it.
    ProcessResult run(int number, Command command, const std::function<void()>& whileWaiting);
    /// Nothing if the last look was only just now, as each takes time from the compilers.
    std::optional<MemoryLook> look(const NodeShare& share);

private:
    QMutex m_mutex;
    QMap<int, qint64> m_processes;
    QDeadlineTimer m_nextLook{0};
};

} // namespace opwright
