#pragma once

#include "agreed_fixes.h"
#include "background.h"
#include "log_model.h"

namespace opwright::gui {

/// The wizard's state, and its only way to the engine. Pages show it and change its request.
class Setup : public QObject {
    Q_OBJECT

public:
    const Engine& engine() const { return m_engine; }

    /// Looks for environments. Those of `project` come first.
    void scan(const QString& project);
    /// Works out in the background what the task starts from, and judges that. Nothing happens if
    /// it is the present start, and nothing has been changed since.
    void begin(Task task, const Request& given);

    const Request& request() const { return m_request; }
    /// Judges them in the background.
    void setRequest(const Request& request);
    /// Again, after the user has mended something outside the wizard.
    void reassess();
    /// Has pages that were just made show what is known.
    void announce();
    /// Goes on from where the fixes have led, and judges again.
    void useFixes(const FixProgress& progress);
    const FixTrail& trail() const { return m_trail; }
    /// The recommended fixes for all that is in the way of the chosen ops.
    QList<Offer> fixesForAll() const;
    void selectOps(const QStringList& names);

    /// Builds and runs the canary in the background; a failure changes the assessment.
    void testToolchain();
    /// For the current assessment.
    const std::optional<OpResult>& canary() const { return m_canary; }
    bool isTesting() const { return m_testing; }

    bool isAssessing() const { return m_assessing; }
    /// Until then the choices are only those that were given.
    bool hasBegun() const { return m_hasBegun; }
    const Findings& aboutProject() const { return m_aboutProject; }
    /// Null while assessing, and if that failed.
    const Assessment* assessment() const { return m_assessment ? &*m_assessment : nullptr; }
    /// Why there is no assessment.
    const Findings& problems() const { return m_problems; }

    /// Carries out the plan that the review showed.
    void startJob();
    void cancelJob();
    bool isStopping() const { return m_running && m_stopping; }
    bool isRunning() const { return m_running; }
    const Plan& plan() const { return m_plan; }
    const JobResult& result() const { return m_result; }
    LogModel& log() { return m_log; }

    /// With a package, of that one alone.
    void planUndo(const QString& python, const QString& project, const QString& package = {});
    void undo(const Rollback& rollback);

Q_SIGNALS:
    void interpreterFound(const opwright::Interpreter& interpreter);
    void scanStarted();
    void scanFinished(const opwright::Findings& aboutProject);
    void checking(const QString& what);
    void assessmentChanged();
    /// By something other than the field that shows them.
    void requestReplaced();
    void jobStarted();
    void stageStarted(const opwright::Phrase& title);
    void progressed(const opwright::CompileProgress& progress);
    void opChanged(const opwright::OpResult& result);
    void stopping();
    void jobFinished();
    void undoPlanned(const opwright::Rollback& rollback);
    /// `package` is the one that was undone alone, if any.
    void undoEnded(const opwright::Findings& problems, const QString& package = {});

private:
    /// `prepare` runs in the background, and gives the choices to judge.
    void judge(const std::function<Request(const Engine&, Findings&)>& prepare = {});
    void finishJob(const JobResult& result);

    Engine m_engine;
    FixTrail m_trail;
    Request m_request;
    std::optional<std::pair<Task, Request>> m_start;
    Findings m_aboutProject;
    std::optional<Assessment> m_assessment;
    std::optional<OpResult> m_canary;
    Findings m_problems;
    Plan m_plan;
    JobResult m_result;
    bool m_assessing = false;
    bool m_testing = false;
    bool m_running = false;
    bool m_stopping = false;
    bool m_hasBegun = false;
    LogModel m_log;
    Background m_scan;
    Background m_assess;
    Background m_job;
};

} // namespace opwright::gui
