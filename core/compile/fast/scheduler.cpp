#include "scheduler.h"

#include "core/base/parallel.h"
#include "core/diagnosis/diagnosis.h"
#include "core/job/workers.h"
#include "core/store/probe_cache.h"

#include <QScopeGuard>

namespace opwright {
namespace {

/// `place` with the program and the arguments that make `words` write `part`.
Command commandWriting(const QString& part, const QStringList& words, const Dialect& dialect,
                       Command place)
{
    makeFolder(parentOf(place.directory + '/' + part));
    place.arguments = dialect.withOutput(words, part, place.directory);
    place.program = place.arguments.takeFirst();
    return place;
}

ProcessResult runStepAs(int number, const Step& step, const Dialect& dialect, const Command& place,
                        WatchedRuns& runs, const std::function<void()>& whileWaiting)
{
    const QString output = place.directory + '/' + step.output;
    whileWaiting();
    ProcessResult result = runs.run(
        number, commandWriting(step.output + ".part", step.command, dialect, place), whileWaiting);
    if (result.succeeded() && renameEntry(output + ".part", output))
        result.code = 1;
    return result;
}

/// A step with what its earlier tries have shown.
struct StepTask {
    Step step;
    RunDemand least; ///< What it has turned out to need.
    /// A node's word that it fails, which this machine has yet to confirm.
    std::optional<ProcessResult> doubted;
    Node* doubtedNode = nullptr; ///< The node that is at fault if it succeeds here.
};

struct StepRun {
    StepTask task;
    Node* node = nullptr;           ///< Null for this machine.
    MemoryLedger* ledger = nullptr; ///< Null for a launcher's worker.
    int booking = 0;
    QSemaphoreReleaser cores;
    QElapsedTimer clock;
    std::atomic_bool hasEnded = false;
    /// Nothing if it was stopped, or its node is lost.
    std::future<std::optional<ProcessResult>> result;
};

class Scheduler {
public:
    Scheduler(const Dialect& dialect, const Command& place, const Slots& room,
              const StepEvents& events, JobContext& context)
        : m_dialect(dialect), m_place(place), m_room(room), m_events(events), m_context(context),
          m_workers(context.workers()), m_nodes(room.nodes)
    {
    }

    void run(const QList<Step>& steps)
    {
        for (const Step& step : steps) {
            m_waiting.push_back({step});
            m_unfinished << step.output;
        }
        const auto stopping = qScopeGuard([this] { stopAll(); });
        while (!m_unfinished.isEmpty()) {
            m_context.cancel.throwIfCancelled();
            watch();
            startWhatFits();
            if (!m_unfinished.isEmpty() && !m_ended.tryAcquire(1, 100)) {
                const QMutexLocker lock(&m_eventMutex);
                m_events.waiting();
            }
            m_running.remove_if([this](StepRun& each) { return collect(each); });
        }
    }

private:
    void stopAll()
    {
        m_stop.cancel();
        for (StepRun& each : m_running) {
            if (each.result.valid())
                each.result.wait();
            if (each.ledger)
                each.ledger->release(each.booking);
        }
    }

    void watch()
    {
        if (const std::optional<MemoryLook> look = m_workers.runsHere.look(m_room.shareHere))
            m_workers.ledgerHere.observe(*look);
        for (const StepRun& each : m_running) {
            if (each.ledger)
                m_forecasts[each.task.step.kind].noteRunning(
                    each.ledger->booking(each.booking).peak);
        }
        const auto isLost = [&](const Slots::OnNode& each) {
            return reportIfLost(*each.node, m_context);
        };
        if (m_nodes.removeIf(isLost) > 0 && m_nodes.isEmpty())
            m_context.log(say(Say::NoNodeLeft));
    }

    void startWhatFits()
    {
        const auto isUnfinished = [&](const QString& input) {
            return m_unfinished.contains(input);
        };
        const auto exists = [&](const QString& input) {
            return pathExists(m_place.directory + '/' + input);
        };
        // A step that has to wait holds up none behind it, so that no core is idle.
        m_waiting.remove_if([&](const StepTask& task) {
            if (std::ranges::any_of(task.step.inputs, isUnfinished))
                return false;
            if (!std::ranges::all_of(task.step.inputs, exists))
                return m_unfinished.remove(task.step.output);
            if (task.doubted && m_nodesFailRightly) {
                finish(task.step, *task.doubted, 0);
                return true;
            }
            return start(task);
        });
    }

    RunDemand demandOf(const StepTask& task)
    {
        const Step& step = task.step;
        const qint64 likely = m_forecasts[step.kind].peakOfNext(step.memory);
        const qint64 least = std::max(task.least.memory, m_room.mayRiskKills ? 0 : step.memory);
        return {m_room.followsMemory ? std::max(likely, least) : 0, task.least.mostTogether,
                !step.runsInServer};
    }

    bool start(const StepTask& task)
    {
        if (task.step.isRemote && m_room.remote > 0) {
            return std::ssize(m_running) < m_room.here + m_room.remote &&
                   launch(task, nullptr, nullptr, 0);
        }
        const RunDemand demand = demandOf(task);
        const bool canMove =
            !task.step.commandForNodes.isEmpty() && !task.doubted && !m_nodes.isEmpty();
        if (!canMove || !m_room.sparesHere) {
            QSemaphoreReleaser cores = m_context.tryTakeCores(1.0 / m_room.here);
            MemoryLedger& ledger = m_workers.ledgerHere;
            if (const auto booking = cores.semaphore() ? ledger.book(demand) : std::nullopt)
                return launch(task, nullptr, &ledger, *booking, std::move(cores));
        }
        return canMove && startOnNode(task, demand);
    }

    bool startOnNode(const StepTask& task, RunDemand demand)
    {
        // The longest steps come first, and should not all meet on one node.
        QList<std::pair<int, Slots::OnNode>> byLoad = mapped(
            m_nodes, [](const auto& each) { return std::pair(each.node->ledger.count(), each); });
        std::ranges::stable_sort(byLoad, {}, [](const auto& each) { return each.first; });
        for (const auto& [load, each] : byLoad) {
            demand.mostTogether = std::min(task.least.mostTogether, each.jobs);
            if (const std::optional<int> booking = each.node->ledger.book(demand))
                return launch(task, each.node, &each.node->ledger, *booking);
        }
        return false;
    }

    bool launch(const StepTask& task, Node* node, MemoryLedger* ledger, int booking,
                QSemaphoreReleaser cores = {})
    {
        StepRun& run = m_running.emplace_back();
        run.task = task;
        run.node = node;
        run.ledger = ledger;
        run.booking = booking;
        run.cores = std::move(cores);
        {
            const QMutexLocker lock(&m_eventMutex);
            m_events.started(task.step);
        }
        run.clock.start();
        run.result = startInParallel([this, &run] {
            const auto telling = qScopeGuard([&] {
                run.hasEnded = true;
                m_ended.release();
            });
            return execute(run);
        });
        return true;
    }

    /// On the step's own thread.
    std::optional<ProcessResult> execute(const StepRun& run)
    {
        const auto whileWaiting = [&] {
            if (m_stop.isCancelled() || m_context.cancel.isCancelled() ||
                (run.ledger && run.ledger->booking(run.booking).mustStop))
                throw Cancelled();
        };
        try {
            if (ProcessResult result = prepared(run, whileWaiting); !result.succeeded())
                return result;
            return run.node ? executeOnNode(run, whileWaiting)
                            : runStepAs(run.booking, run.task.step, m_dialect, m_place,
                                        m_workers.runsHere, whileWaiting);
        } catch (const Cancelled&) {
            return std::nullopt;
        } catch (const NodeLost&) {
            return std::nullopt;
        }
    }

    /// Steps for other machines hold none of this one's cores, and must not all start here at once.
    ProcessResult prepared(const StepRun& run, const Step::Waiting& whileWaiting)
    {
        if (!run.task.step.prepare)
            return {};
        while (!m_preparing.tryAcquire(1, 100))
            whileWaiting();
        const QSemaphoreReleaser done(m_preparing);
        return run.task.step.prepare(whileWaiting);
    }

    std::optional<ProcessResult> executeOnNode(const StepRun& run,
                                               const Node::Waiting& whileWaiting)
    {
        Node& node = *run.node;
        const Step& step = run.task.step;
        const QDir folder(m_place.directory);
        // It is renamed here, as NFS would go on hiding a file that this machine has sought in
        // vain.
        const QString part = step.output + '.' + node.share.name + ".part";
        ProcessResult result =
            node.run(run.booking,
                     commandWriting(part, step.commandForNodes, m_dialect, placeOn(node, m_place)),
                     m_room.launcher, whileWaiting);
        if (!result.succeeded())
            return result;
        QMutexLocker lock(&m_eventMutex);
        // The build's own files are in the folder that both machines share.
        const QStringList files =
            m_events.filesBehind(step).filter(QRegularExpression("^(?!src/|gen/)"));
        lock.unlock();
        const QString other = node.firstDifferent(
            mapped(files, [&](const QString& file) { return folder.filePath(file); }),
            whileWaiting);
        if (!other.isEmpty()) {
            const QString lasting = QFileInfo(other).canonicalFilePath();
            node.drop(say(Say::NodeDiffers, lasting.isEmpty() ? other : lasting));
            return std::nullopt;
        }
        if (renameEntry(folder.filePath(part), folder.filePath(step.output)))
            result.code = 1;
        return result;
    }

    /// Whether it has ended. One for which there was no thread runs now.
    bool collect(StepRun& run)
    {
        if (!run.hasEnded &&
            run.result.wait_for(std::chrono::seconds(0)) != std::future_status::deferred)
            return false;
        const std::optional<ProcessResult> result = run.result.get();
        m_context.cancel.throwIfCancelled();
        MemoryLedger unwatched;
        MemoryLedger& ledger = run.ledger ? *run.ledger : unwatched;
        const Booking booking = ledger.release(run.booking);
        StepTask& task = run.task;
        const Step& step = task.step;
        const bool lackedMemory = result && !result->succeeded() &&
                                  recognise(result->output, {}).value(0).is(Cause::OutOfMemory);
        if (!result) {
            if (booking.mustStop) {
                task.least.memory = ledger.afterStop(booking).memory;
                m_context.log(say(Say::MemoryRunsShort, step.title), step.ops.join(", "));
            }
            putBack(task);
        } else if (result->succeeded()) {
            ledger.noteSuccess();
            learnFrom(run, booking);
            finish(step, *result, run.clock.elapsed());
        } else if (lackedMemory && task.least.mostTogether > 1) {
            task.least = ledger.afterKill(booking);
            m_context.log(say(Say::OutOfMemory, step.title), step.ops.join(", "));
            m_context.log(say(Say::FewerJobs, task.least.mostTogether), step.ops.join(", "));
            putBack(task);
        } else if (run.node) {
            task.doubted = result;
            task.doubtedNode = lackedMemory ? nullptr : run.node;
            putBack(task);
        } else {
            m_nodesFailRightly = m_nodesFailRightly || task.doubted;
            finish(step, *result, run.clock.elapsed());
        }
        return true;
    }

    void learnFrom(const StepRun& run, const Booking& booking)
    {
        const Step& step = run.task.step;
        // A launcher that had the object says nothing about the compiler.
        const double seconds = static_cast<double>(run.clock.elapsed()) / 1000;
        if (booking.peak > 0 && !step.runsInServer &&
            seconds >= fastestPace * step.cost * m_room.pace)
            m_forecasts[step.kind].noteFinished(booking.peak);
        const QString where = run.node ? " on " + run.node->share.name : QString();
        m_context.record(QString("peak of %1 MiB%2: ").arg(booking.peak >> 20).arg(where) +
                             step.title,
                         step.ops.join(", "));
        if (const auto& doubted = run.task.doubted; doubted && run.task.doubtedNode) {
            m_context.record(doubted->output.trimmed(), step.ops.join(", "));
            run.task.doubtedNode->drop(say(Say::NodeFailsAlone, step.title));
        }
    }

    void putBack(const StepTask& task)
    {
        m_waiting.push_front(task);
        const QMutexLocker lock(&m_eventMutex);
        m_events.putBack(task.step);
    }

    void finish(const Step& step, const ProcessResult& result, qint64 milliseconds)
    {
        m_unfinished.remove(step.output);
        const QMutexLocker lock(&m_eventMutex);
        m_events.finished(step, result, milliseconds);
    }

    const Dialect& m_dialect;
    const Command& m_place;
    const Slots& m_room;
    const StepEvents& m_events;
    JobContext& m_context;
    Workers& m_workers;
    QList<Slots::OnNode> m_nodes; ///< Those that are left.
    std::list<StepTask> m_waiting;
    QSet<QString> m_unfinished;
    QMap<Step::Kind, PeakForecast> m_forecasts;
    /// This machine has confirmed a failure, so the source is at fault, and not the nodes.
    bool m_nodesFailRightly = false;
    QMutex m_eventMutex;
    QSemaphore m_ended;
    QSemaphore m_preparing{m_room.here};
    CancelToken m_stop;
    std::list<StepRun> m_running;
};

} // namespace

QList<Step> longestFirst(QList<Step> steps)
{
    QHash<QString, double> longestFollower;
    for (const Step& step : steps) {
        for (const QString& input : step.inputs)
            longestFollower[input] = std::max(longestFollower.value(input), step.cost);
    }
    const auto chain = [&](const Step& step) {
        return step.cost + longestFollower.value(step.output);
    };
    std::ranges::stable_sort(steps, std::greater(), chain);
    return steps;
}

QString temporaryFolderOf(const Node& node)
{
    return "tmp/" + node.share.name;
}

Command placeOn(const Node& node, Command place)
{
    place.environment.insert("TMPDIR", temporaryFolderOf(node));
    return place;
}

bool reportIfLost(Node& node, JobContext& context)
{
    if (!node.isLost())
        return false;
    if (const Phrase reason = node.takeReason(); !reason.isEmpty())
        context.log(say(Say::NodeLeftOut, node.share.name, reason));
    return true;
}

ProcessResult runStep(const Step& step, const Dialect& dialect, const Command& place,
                      const CancelToken& cancel)
{
    WatchedRuns runs;
    return runStepAs(0, step, dialect, place, runs, [&] { cancel.throwIfCancelled(); });
}

void runSteps(const QList<Step>& steps, const Dialect& dialect, const Command& place,
              const Slots& room, const StepEvents& events, JobContext& context)
{
    Scheduler(dialect, place, room, events, context).run(steps);
}

} // namespace opwright
