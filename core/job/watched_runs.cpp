#include "watched_runs.h"

#include "slurm.h"

#include <QElapsedTimer>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QStandardPaths>

namespace opwright {

ProcessResult WatchedRuns::run(int number, Command command,
                               const std::function<void()>& whileWaiting)
{
    const QString name = command.program;
    if (!name.contains(QRegularExpression(R"([/\\])")))
        command.program = QStandardPaths::findExecutable(
            name, command.environment.value("PATH").split(QDir::listSeparator()));
    ChildProcess child(command, CancelToken::never());
    if (child.id() > 0) {
        const QMutexLocker lock(&m_mutex);
        m_processes[number] = child.id();
    }
    const auto forgetting = qScopeGuard([&] {
        const QMutexLocker lock(&m_mutex);
        m_processes.remove(number);
    });
    child.closeInput();
    child.whileWaiting(whileWaiting);
    while (child.nextLine())
        whileWaiting();
    ProcessResult result = child.finish();
    // The log rules know these endings by a shell's words for them.
    constexpr int killSignal = 9;
    if (result.end == ProcessResult::End::NotStarted)
        result.output = name + ": command not found\n";
    else if (result.end == ProcessResult::End::Crashed && result.code == killSignal)
        result.output += "Killed\n";
    return result;
}

std::optional<MemoryLook> WatchedRuns::look(const NodeShare& share)
{
    const QMutexLocker lock(&m_mutex);
    if (!m_nextLook.hasExpired())
        return std::nullopt;
    QElapsedTimer clock;
    clock.start();
    // In this order, memory that a compiler takes meanwhile counts twice rather than not at all.
    const QList<qint64> used = platform::memoryOfTrees(m_processes.values());
    MemoryLook found{resourcesWithin(share).freeMemory};
    for (qsizetype index = 0; const int number : m_processes.keys())
        found.used[number] = used[index++];
    constexpr qint64 leastPause = 250;
    constexpr qint64 mostPause = 1000;
    constexpr qint64 pausePerWork = 20;
    m_nextLook.setRemainingTime(std::clamp(pausePerWork * clock.elapsed(), leastPause, mostPause));
    return found;
}

} // namespace opwright
