#pragma once

#include "background.h"
#include "core/engine/engine.h"

namespace opwright::gui {

/// What the user has asked for, and the engine's verdict on it, which follows each change.
class Setup : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<void(Request&)>;

    explicit Setup(Engine engine) : m_engine(std::move(engine)) {}

    /// Works out in the background what the task starts from, and judges that. Nothing happens if
    /// it is the present start, and nothing has been changed since.
    void begin(Task task, const Request& given);
    /// Has no packages while the user has unticked them all.
    const Request& request() const;
    /// It takes effect at once, even while the start is still being worked out.
    void change(const Edit& edit);
    /// Goes on from where fixes or a job have led, in an environment that they may have changed.
    void continueFrom(const Request& request, const FixTrail& trail);
    /// Again, after the user has mended something outside the wizard.
    void reassess();
    /// A job has led to this request. Its verdict is made when it is next needed.
    void outdate(const Request& request);
    void refresh();
    void selectOps(const QString& package, const QStringList& names);
    /// Builds and runs the canary in the background; a failure changes the assessment.
    void testToolchain();

    bool hasEnvironment() const;
    bool hasPackages() const { return m_request.setup || !m_request.packages.isEmpty(); }
    /// Whether nothing has been changed since it began.
    bool isAsBegun() const { return m_start.has_value(); }
    /// As users know it, such as "thesis".
    QString environmentTitle() const;
    bool isBusy() const { return m_isBusy; }
    /// What is being checked; empty if the engine has not said.
    const Phrase& step() const { return m_step; }
    /// Null while it is busy, and if that has failed.
    const Assessment* assessment() const { return m_isBusy ? nullptr : lastAssessment(); }
    /// Stays while other choices are judged, so that pages need not go blank.
    const Assessment* lastAssessment() const { return m_assessment ? &*m_assessment : nullptr; }
    /// What is known while the tools are still being tried; null before that, and afterwards.
    const Assessment* foreseen() const { return m_isBusy && m_foreseen ? &*m_foreseen : nullptr; }
    /// Nothing while there is no assessment, or too much is wrong to make one.
    std::optional<Plan> plan() const;
    /// Why there is no assessment.
    const Findings& problems() const { return m_problems; }
    const Findings& aboutProject() const { return m_aboutProject; }
    const std::optional<OpResult>& canary() const { return m_canary; }
    const FixTrail& trail() const { return m_trail; }
    /// The recommended fixes for all that is in the way.
    QList<Offer> fixesForAll() const;

Q_SIGNALS:
    /// Another environment or task has taken the place of the one before.
    void begun();
    void changed();
    void stepChanged();

private:
    void judge();
    void takeStart(const Request& request, const Findings& aboutProject);
    void noteStep(const Phrase& title);
    void finish(const std::optional<Assessment>& assessment, const Findings& problems);

    Engine m_engine;
    Request m_request;
    std::optional<std::pair<Task, Request>> m_start; ///< Until something is changed.
    std::optional<std::pair<Task, Request>> m_unresolvedStart;
    QList<Edit> m_earlyEdits; ///< Made before the start was known.
    std::optional<Assessment> m_assessment;
    std::optional<Assessment> m_foreseen;
    Findings m_problems;
    Findings m_aboutProject;
    std::optional<OpResult> m_canary;
    FixTrail m_trail;
    Phrase m_step;
    bool m_isBusy = false;
    bool m_isOvertaken = false; ///< What is being judged is no longer the request.
    bool m_isOutdated = false;
    Background m_work;
};

} // namespace opwright::gui
