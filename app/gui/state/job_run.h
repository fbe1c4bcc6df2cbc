#pragma once

#include "background.h"
#include "core/engine/engine.h"
#include "core/model/time_left.h"
#include "log_model.h"

#include <QElapsedTimer>

namespace opwright::gui {

/// The job that is running, or else the last one, with all that the pages show of it.
class JobRun : public QObject {
    Q_OBJECT

public:
    explicit JobRun(Engine engine);

    void start(const Plan& plan);
    void stop();
    void forget();
    /// `what` is the sentence on it. With `isWhole`, nothing of the job is left to undo.
    void noteUndone(const QString& what, bool isWhole);

    bool hasStarted() const { return m_plan.has_value(); }
    bool isRunning() const { return m_isRunning; }
    bool hasEnded() const { return hasStarted() && !m_isRunning; }
    bool isStopping() const { return m_isRunning && m_isStopping; }
    /// Only once it has started.
    const Plan& plan() const { return m_plan.value(); }
    const JobResult& result() const { return m_result; }
    /// Empty unless something of it has been undone.
    const QString& undone() const { return m_undone; }

    const Phrase& stage() const { return m_stage; }
    /// Whether the packages' own work has begun, and whether their install has.
    bool hasBegunBuilding() const { return m_hasBegunBuilding; }
    bool hasBegunInstalling() const { return m_hasBegunInstalling; }
    /// Of the plan's ops, until a package's build has named its own.
    QList<OpProgress> progress() const;
    /// The latest state of each op that has one.
    const QList<OpResult>& ops() const { return m_ops; }
    /// The bytes so far and in all of the stage's download.
    std::pair<qint64, qint64> download() const { return m_download; }
    double seconds() const { return m_seconds; }
    const TimeLeft& timeLeft() const { return m_timeLeft; }
    LogModel& log() { return m_log; }

Q_SIGNALS:
    void started();
    void progressed();
    void finished();
    void changed();

private:
    JobObserver observerFor(const Background::Task& task);
    void followPlan(const Plan& plan);
    void noteStage(const Phrase& title);
    void noteOp(const OpResult& result);
    void tick();
    void finish(const JobResult& result);

    Engine m_engine;
    std::optional<Plan> m_plan;
    JobResult m_result;
    QString m_undone;
    bool m_isRunning = false;
    bool m_isStopping = false;
    bool m_hasBegunBuilding = false;
    bool m_hasBegunInstalling = false;
    Phrase m_stage;
    QList<OpProgress> m_progress;
    QList<OpResult> m_ops;
    std::pair<qint64, qint64> m_download;
    double m_seconds = 0;
    TimeLeft m_timeLeft;
    QElapsedTimer m_clock;
    QTimer m_ticks;
    LogModel m_log;
    Background m_work;
};

} // namespace opwright::gui
