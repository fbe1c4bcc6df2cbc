#include "node_server.h"

#include "core/base/json_values.h"
#include "core/base/lists.h"
#include "node_messages.h"
#include "slurm.h"
#include "watched_runs.h"

#include <QSemaphore>
#include <QSet>

#include <future>
#include <iostream>

namespace opwright {
namespace {

class NodeServer {
public:
    explicit NodeServer(NodeShare share) : m_share(std::move(share)) {}

    [[noreturn]] void serve(const CancelToken& cancel)
    {
        report();
        tell({{"version", OPWRIGHT_VERSION}, {"cores", resourcesWithin(m_share).cores}});
        std::thread([this] { listen(); }).detach();
        // Pauses are counted in place of the time, which also passes while the job is suspended.
        constexpr int pausesPerSecond = 20;
        while (!m_inputEnded.tryAcquire(1, 1000 / pausesPerSecond) && !cancel.isCancelled() &&
               ++m_silentPauses < node_messages::secondsOfPatience * pausesPerSecond)
            report();
        m_stop.cancel();
        const QMutexLocker lock(&m_workMutex);
        m_work.clear();
        // The thread that listens cannot be woken.
        std::_Exit(0);
    }

private:
    void tell(const QJsonObject& message)
    {
        const QMutexLocker lock(&m_mutex);
        platform::writeText(stdout, node_messages::lineOf(message));
    }

    void report()
    {
        if (const std::optional<MemoryLook> look = m_runs.look(m_share))
            tell({{"look", node_messages::jsonOf(*look)}});
    }

    void listen()
    {
        for (std::string line; std::getline(std::cin, line);) {
            m_silentPauses = 0;
            const QJsonObject request =
                node_messages::messageIn(QByteArray::fromStdString(line)).value_or(QJsonObject());
            if (request.contains("stop")) {
                const QMutexLocker lock(&m_mutex);
                m_stopped << request["stop"].toInt();
            } else if (request.contains("number")) {
                const QMutexLocker lock(&m_workMutex);
                m_work.remove_if([](const std::future<void>& each) {
                    return each.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
                });
                m_work.push_back(std::async(std::launch::async, [this, request] {
                    QJsonObject answer = request.contains("run") ? run(request) : hash(request);
                    answer["number"] = request["number"];
                    // What was stopped by the end of the step has not failed.
                    if (!m_stop.isCancelled())
                        tell(answer);
                }));
            }
        }
        m_inputEnded.release();
    }

    static QJsonObject hash(const QJsonObject& request)
    {
        return {{"hashes", arrayOf(mapped(stringsOf(request["files"]), sha256OfFile))}};
    }

    QJsonObject run(const QJsonObject& request)
    {
        Command command = node_messages::commandIn(request["run"].toObject());
        if (const QString launcher = request["launcher"].toString(); isProgram(launcher))
            command.arguments.prepend(std::exchange(command.program, launcher));
        const int booking = request["booking"].toInt();
        try {
            return node_messages::jsonOf(m_runs.run(booking, command, [&] {
                const QMutexLocker lock(&m_mutex);
                if (m_stop.isCancelled() || m_stopped.contains(request["number"].toInt()))
                    throw Cancelled();
            }));
        } catch (const Cancelled&) {
            return node_messages::jsonOf(ProcessResult{ProcessResult::End::Crashed});
        }
    }

    const NodeShare m_share;
    WatchedRuns m_runs;
    CancelToken m_stop;
    QSemaphore m_inputEnded;
    std::atomic_int m_silentPauses = 0;
    QMutex m_mutex;
    QSet<int> m_stopped;
    QMutex m_workMutex;
    std::list<std::future<void>> m_work;
};

} // namespace

void serveAsNodeIfAsked(const QStringList& arguments, const CancelToken& cancel)
{
    if (arguments.size() == 3 && arguments[0] == node_messages::command)
        NodeServer({{}, arguments[1].toInt(), arguments[2].toLongLong()}).serve(cancel);
}

} // namespace opwright
