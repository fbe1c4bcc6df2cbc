#pragma once

#include "environment_card.h"
#include "page.h"

#include <QWizard>

namespace opwright::gui {

class HomePage;

/// The window. wizard.cpp has its pages and the ways between them, and wizard_actions.cpp what the
/// pages ask it to do.
class Wizard : public QWizard {
    Q_OBJECT

public:
    /// With `python` it opens on that environment's goal. `project`'s environment is listed first.
    explicit Wizard(const QString& python = {}, QString project = {});
    ~Wizard() override;

    /// While a job runs, this asks first, and the window closes once the job has stopped.
    void reject() override;
    int nextId() const override;

protected:
    void initializePage(int id) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// In the current language.
    void makePages();
    void makeButtons();
    void enterStep(int step);
    void goTo(int step);
    void followLanguage();
    void finishJob();
    /// After a fix, the job goes on by itself unless it would now change something more.
    void resumeIfAgreed();
    void returnToReview();

    void start(Task task, Request given);
    void checkFirstEnvironment();
    void act(const Interpreter& environment, EnvironmentCard::Action action);
    void openProject(const QString& folder);
    void makeEnvironment(Request request);
    void usePath(const QString& path, PathMeaning meaning);
    void runOwnCommand(const OwnCommand& own);
    /// A fix that is one of Opwright's commands closes the dialog, and is run here.
    void openDialog(QDialog* dialog);
    void explainLog(const QString& file);
    void showReport();
    void offerFixes(const QList<Offer>& offers);
    void offerUndo(const Rollback& rollback);
    void finishUndo(const Findings& problems);

    Setup m_setup;
    QString m_project; ///< Empty unless the user has named a project.
    HomePage* m_home = nullptr;
    Request m_dropped; ///< A goal that waits for its environment.
    std::optional<int> m_jump;
    bool m_isMoving = false;
    bool m_resuming = false;
    bool m_closing = false;
};

} // namespace opwright::gui
