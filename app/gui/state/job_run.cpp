#include "job_run.h"

#include "core/wording/wording.h"

namespace opwright::gui {

JobRun::JobRun(Engine engine) : m_engine(std::move(engine))
{
    constexpr int tickMs = 500;
    m_ticks.setInterval(tickMs);
    m_ticks.callOnTimeout(this, &JobRun::tick);
}

void JobRun::start(const Plan& plan)
{
    if (m_isRunning)
        return;
    forget();
    m_plan = plan;
    m_isRunning = true;
    m_timeLeft = TimeLeft(plan.estimate);
    m_clock.start();
    m_ticks.start();
    m_work.start(
        [this, plan](const Background::Task& task) {
            const JobResult result = m_engine.with(task.cancel, observerFor(task)).run(plan);
            task.deliver([this, result] { finish(result); });
        },
        [this](const Finding& finding) { finish({.findings = {finding}}); });
    Q_EMIT started();
    Q_EMIT changed();
}

void JobRun::forget()
{
    m_plan.reset();
    m_result = {};
    m_undone.clear();
    m_isStopping = m_hasBegunBuilding = m_hasBegunInstalling = false;
    m_stage = {};
    m_progress.clear();
    m_ops.clear();
    m_download = {};
    m_seconds = 0;
    m_log.clear();
}

JobObserver JobRun::observerFor(const Background::Task& task)
{
    const auto show = [this, &task](const std::function<void()>& note) {
        task.deliver([this, note] {
            note();
            Q_EMIT progressed();
        });
    };
    JobObserver observer;
    observer.stageStarted = [this, show](const Phrase& title) {
        m_log.addStage(textOf(title));
        show([this, title] { noteStage(title); });
    };
    observer.logged = [this](const QString& op, const QString& line) {
        m_log.add(logLineOf(op, line).toUtf8());
    };
    observer.progressed = [this, show](const CompileProgress& progress) {
        show([this, progress] {
            m_progress = progress.ops;
            m_timeLeft.note(progress, m_seconds);
        });
    };
    observer.opChanged = [this, show](const OpResult& result) {
        show([this, result] { noteOp(result); });
    };
    observer.downloaded = [this, show](qint64 bytes, qint64 total) {
        show([=, this] {
            m_download = {bytes, total};
            m_timeLeft.noteDownload(bytes, total, m_seconds);
        });
    };
    observer.planned = [this, show](const Plan& plan) { show([this, plan] { followPlan(plan); }); };
    return observer;
}

void JobRun::followPlan(const Plan& plan)
{
    // The rest of the plan says what the job began with, such as an environment that it has made.
    for (PackagePlan& shown : m_plan.value().packages) {
        const PackagePlan* now = firstWhere(
            plan.packages, [&](const PackagePlan& each) { return each.name() == shown.name(); });
        const Request request = shown.request;
        const Environment environment = shown.environment;
        shown = now ? *now : shown;
        shown.request = request;
        shown.environment = environment;
    }
    m_ops.clear();
    m_progress.clear();
    m_hasBegunBuilding = m_hasBegunInstalling = false;
    m_timeLeft = TimeLeft(plan.estimate);
}

void JobRun::noteStage(const Phrase& title)
{
    const auto isAmong = [&](std::initializer_list<Say> stages) {
        return std::ranges::any_of(stages, [&](Say stage) { return title.is(stage); });
    };
    m_stage = title;
    m_download = {};
    m_hasBegunInstalling |= isAmong({Say::InstallingPackage, Say::RunningOpsOf});
    m_hasBegunBuilding |= m_hasBegunInstalling || isAmong({Say::Compiling, Say::CompilingWithPip});
}

void JobRun::noteOp(const OpResult& result)
{
    m_ops.removeIf([&](const OpResult& each) {
        return each.name == result.name && each.package == result.package;
    });
    m_ops << result;
}

QList<OpProgress> JobRun::progress() const
{
    return concatenated(plan().packages, [this](const PackagePlan& package) {
        const QList<OpProgress> known = filtered(
            m_progress, [&](const OpProgress& each) { return each.package == package.name(); });
        const auto waiting = [&](const QString& op) { return OpProgress{package.name(), op}; };
        return known.isEmpty() ? mapped(package.ops, waiting) : known;
    });
}

void JobRun::tick()
{
    m_seconds = static_cast<double>(m_clock.elapsed()) / 1000;
    m_timeLeft.advanceTo(m_seconds);
    Q_EMIT progressed();
}

void JobRun::stop()
{
    m_isStopping = true;
    m_work.cancel();
    Q_EMIT progressed();
}

void JobRun::finish(const JobResult& result)
{
    m_ticks.stop();
    m_result = result;
    m_isRunning = false;
    for (const OpResult& op : result.ops())
        noteOp(op);
    tick();
    Q_EMIT changed();
    Q_EMIT finished();
}

void JobRun::noteUndone(const QString& what, bool isWhole)
{
    m_undone = what;
    // A report must not show the proofs of what is gone.
    m_result = {.installed = !isWhole,
                .rolledBack = true,
                .delivered = !isWhole,
                .logFile = m_result.logFile};
    Q_EMIT changed();
}

} // namespace opwright::gui
