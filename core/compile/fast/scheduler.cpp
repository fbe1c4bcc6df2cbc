#include "scheduler.h"

#include "core/base/parallel.h"

#include <QDir>
#include <QStandardPaths>
#include <QWaitCondition>

namespace opwright {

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

ProcessResult runStep(const Step& step, const Dialect& dialect, Command place,
                      const CancelToken& cancel, const std::function<void()>& whileWaiting)
{
    const QString output = place.directory + '/' + step.output;
    makeFolder(parentOf(output));
    const QStringList words =
        dialect.withOutput(step.command, step.output + ".part", place.directory);
    const QStringList folders = place.environment.value("PATH").split(QDir::listSeparator());
    place.program = words.first().contains(QRegularExpression(R"([/\\])"))
                        ? words.first()
                        : QStandardPaths::findExecutable(words.first(), folders);
    place.arguments = words.mid(1);
    ChildProcess child(place, cancel);
    child.closeInput();
    child.whileWaiting(whileWaiting);
    ProcessResult result = child.finish();
    // The log rules know these endings by a shell's words for them.
    constexpr int killSignal = 9;
    if (result.end == ProcessResult::End::NotStarted)
        result.output = words.first() + ": command not found\n";
    else if (result.end == ProcessResult::End::Crashed && result.code == killSignal)
        result.output += "Killed\n";
    if (result.succeeded() && renameEntry(output + ".part", output))
        result.code = 1;
    return result;
}

void runSteps(const QList<Step>& steps, const Dialect& dialect, const Command& place, Slots room,
              const StepEvents& events, JobContext& context)
{
    QMutex mutex;
    QWaitCondition stepEnded;
    QStringList unfinished = mapped(steps, &Step::output);
    std::exception_ptr failure;
    CancelToken stop;
    constexpr int millisecondsBetweenLooks = 250;
    QDeadlineTimer nextLook(0);
    const auto isUnfinished = [&](const QString& input) { return unfinished.contains(input); };
    const auto exists = [&](const QString& input) {
        return pathExists(place.directory + '/' + input);
    };
    const auto whileWaiting = [&] {
        context.cancel.throwIfCancelled();
        const QMutexLocker lock(&mutex);
        // Every running step calls this, and each look takes time from the compilers.
        if (!nextLook.hasExpired())
            return;
        nextLook.setRemainingTime(millisecondsBetweenLooks);
        events.waiting();
    };
    const auto run = [&](const Step& step) {
        const auto cores =
            context.takeCores(step.isRemote && room.remote > 0 ? 0 : 1.0 / room.here);
        {
            const QMutexLocker lock(&mutex);
            events.started(step);
        }
        QElapsedTimer clock;
        clock.start();
        const ProcessResult result = runStep(step, dialect, place, stop, whileWaiting);
        const QMutexLocker lock(&mutex);
        events.finished(step, result, clock.elapsed());
    };
    QList<Step> waiting = steps;
    const auto isReady = [&](const Step& step) {
        return std::ranges::none_of(step.inputs, isUnfinished);
    };
    // Each turn takes the first step that is ready, so that no core waits behind a link.
    mapInParallel(steps, room.here + room.remote, [&](const Step& /*turn*/) {
        QMutexLocker lock(&mutex);
        while (std::ranges::none_of(waiting, isReady))
            stepEnded.wait(&mutex);
        const Step step = waiting.takeAt(std::ranges::find_if(waiting, isReady) - waiting.begin());
        lock.unlock();
        try {
            if (std::ranges::all_of(step.inputs, exists))
                run(step);
            lock.relock();
        } catch (...) {
            lock.relock();
            failure = failure ? failure : std::current_exception();
            stop.cancel();
        }
        unfinished.removeOne(step.output);
        stepEnded.wakeAll();
        return step.output;
    });
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace opwright
