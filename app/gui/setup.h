#pragma once

#include "background.h"
#include "core/engine/engine.h"
#include "log_model.h"

namespace opwright::gui {

/// The wizard's state, and its only way to the engine. Pages show it and change its choices.
class Setup : public QObject {
    Q_OBJECT

public:
    const Engine& engine() const { return m_engine; }

    /// They are not judged until `reassess`.
    void startWith(const Choices& choices) { m_choices = choices; }
    void scan(const QString& project);

    const Choices& choices() const { return m_choices; }
    /// Judges them in the background.
    void setChoices(const Choices& choices);
    /// Again, after the user has mended something outside the wizard.
    void reassess();
    /// Takes over what an applied fix changes in the choices, and judges again.
    void useFix(const Offer& offer);
    bool allows(const Offer& offer) const { return m_trail.allows(offer, m_choices.ops); }
    void selectOps(const QStringList& names);
    /// Chooses the ops that the file loads. Returns why not, if it cannot be read.
    Findings useConfig(const QString& path);
    /// Builds and runs the canary in the background; a failure changes the assessment.
    void testToolchain();
    /// For the current assessment.
    const std::optional<OpResult>& canary() const { return m_canary; }
    bool isTesting() const { return m_testing; }

    bool isAssessing() const { return m_assessing; }
    /// Null while assessing, and if that failed.
    const Assessment* assessment() const { return m_assessment ? &*m_assessment : nullptr; }
    /// Why there is no assessment.
    const Findings& problems() const { return m_problems; }

    /// Carries out the plan that the review showed.
    void startJob();
    void cancelJob() { m_job.cancel(); }
    bool isRunning() const { return m_running; }
    const Plan& plan() const { return m_plan; }
    const JobResult& result() const { return m_result; }
    LogModel& log() { return m_log; }

    void planUndo();
    void undo(const Rollback& rollback);

Q_SIGNALS:
    void interpreterFound(const opwright::Interpreter& interpreter);
    void scanFinished();
    void assessmentChanged();
    void choicesFixed();
    void jobStarted();
    void stageStarted(const opwright::Phrase& title);
    void progressed(const opwright::CompileProgress& progress);
    void opChanged(const opwright::OpResult& result);
    void jobFinished();
    void undoPlanned(const opwright::Rollback& rollback);
    void undoEnded(const opwright::Findings& problems);

private:
    void judge();
    void finishJob(const JobResult& result);

    Engine m_engine;
    FixTrail m_trail;
    Choices m_choices;
    std::optional<Assessment> m_assessment;
    std::optional<OpResult> m_canary;
    Findings m_problems;
    Plan m_plan;
    JobResult m_result;
    bool m_assessing = false;
    bool m_testing = false;
    bool m_running = false;
    LogModel m_log;
    Background m_scan;
    Background m_assess;
    Background m_job;
};

} // namespace opwright::gui
