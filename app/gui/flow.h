#pragma once

#include "state/catalogue.h"
#include "state/job_run.h"
#include "undoing.h"
#include "widgets/finding_view.h"

namespace opwright::gui {

/// The five steps, and then the pages at the foot of the side bar.
enum class PageId { Environment, Packages, Check, Build, Result, History, Settings, Help };

/// What has just happened, for the top of the present page.
struct Notice {
    QString text;
    Tone tone = Tone::Note;
    Findings findings;
};

/// All that the wizard knows, and what leads from one page to another. Pages only show it and call
/// it. flow.cpp has the ways to a setup, flow_job.cpp those through its fixes and its job, and
/// flow_dialogs.cpp what opens in a window of its own.
class Flow : public QObject {
    Q_OBJECT

public:
    /// `project` is empty unless the user has named one.
    Flow(QWidget* window, QString project);

    PageId step() const { return m_step; }
    /// The last of the five that was shown.
    PageId lastStep() const { return m_lastStep; }
    bool canGoTo(PageId step) const;
    void goTo(PageId step);
    /// Whether a job, a fix or an undo is changing something.
    bool isWorking() const { return job.isRunning() || fixer.isRunning() || undoing.isBusy(); }
    bool hasChosen() const { return m_hasChosen; }
    const QString& project() const { return m_project; }
    const Notice& notice() const { return m_notice; }
    void tell(const Notice& notice);

    void start(Task task, Request given);
    void openProject(const QString& folder);
    /// Asks where, and from which Python. The new one gets what `request` chooses.
    void makeEnvironment(Request request);
    /// For whatever the user has dropped or typed.
    void usePath(const QString& path, PathMeaning meaning);
    void runOwnCommand(const OwnCommand& own);

    /// What the present page can do about a finding.
    FindingActions findingActions();
    /// With `agreed`, the job follows by itself unless it would then change something more.
    void applyFixes(const QList<Offer>& offers, const std::optional<Phrases>& agreed = {});
    void install();
    /// The last job once more, or else with what did not fail.
    void tryAgain(bool withoutFailed);
    /// The fixes to recommend after a job that has failed.
    QList<Offer> fixesAfterJob() const;

    void explainLog(const QString& file = {});
    void showReport();
    void showReportOn(const Interpreter& environment);
    void testEnvironment(const Interpreter& environment);
    void showHistory(const QString& python);
    void offerEmptyingCache();
    void offerIdeChange(Ide ide, bool wanted);

    Engine engine;
    Discovery discovery{engine};
    Setup setup{engine};
    Catalogue catalogue{setup, discovery};
    Fixer fixer{engine};
    JobRun job{engine};
    Undoing undoing;
    bool showsAllOps = false;
    QString historyOf; ///< The interpreter whose jobs History shows; empty for all.

Q_SIGNALS:
    void stepChanged();
    /// Anything that a page may show, but for progress.
    void changed();
    void noticeChanged();
    void languageChanged();

private:
    void beginSetup(Task task, Request given);
    void checkFirstEnvironment();
    Request withPreferences(Request request) const;
    void finishFixes(const Request& request, const FixTrail& trail);
    void goOnIfAgreed();
    void finishJob();
    void finishUndo(const QString& sentence, const QString& python, bool isWhole);
    Situation situationToFix() const;

    QWidget* m_window;
    QString m_project;
    PageId m_step = PageId::Environment;
    PageId m_lastStep = PageId::Environment;
    bool m_hasChosen = false;
    Notice m_notice;
    QString m_dropped; ///< A package, a wheel or a configuration that waits for its environment.
    std::optional<Phrases> m_agreed;
};

} // namespace opwright::gui
