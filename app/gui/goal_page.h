#pragma once

#include "page.h"
#include "text_panel.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QRadioButton>

namespace opwright::gui {

/// Asks what the user wants to do and, where there is no GPU, where that will run.
class GoalPage : public Page {
    Q_OBJECT

public:
    explicit GoalPage(Setup& setup);
    void initializePage() override;
    bool isComplete() const override;
    int nextId() const override;

private:
    QWidget* makeQuestions();
    QWidget* makeTargetQuestion();
    QRadioButton* addGoal(QBoxLayout* column, const QString& name, const QString& title,
                          const QWidgetList& fields = {});
    /// Null unless the chosen goal has one.
    const QLineEdit* fieldOfGoal() const;
    Request requestOfGoal() const;
    void applyGoal();
    void applyTarget();
    void showChoices();
    void showAssessment();
    void showTarget(const Assessment& assessment);

    Setup& m_setup;
    QButtonGroup m_goals;
    QButtonGroup m_targets;
    QWidget* m_questions = new QWidget;
    QWidget* m_newEnvironment = new QWidget;
    QWidget* m_target = new QWidget;
    QLineEdit* m_newFolder = new QLineEdit;
    QLineEdit* m_parts = new QLineEdit;
    QCheckBox* m_editable = new QCheckBox(tr("Editable: keep the modules in the folder"));
    QRadioButton* m_wholeProject = nullptr;
    QLineEdit* m_config = new QLineEdit;
    QLineEdit* m_package = new QLineEdit;
    QLineEdit* m_settings = new QLineEdit;
    QLineEdit* m_wheel = new QLineEdit;
    QRadioButton* m_ticked = nullptr;
    QRadioButton* m_onCpu = new QRadioButton(tr("On the CPU"));
    QRadioButton* m_onGpus = new QRadioButton(tr("On GPUs elsewhere:"));
    QComboBox* m_gpus = new QComboBox;
    TextPanel* m_details = new TextPanel("goalDetails", tr("What will be built"));
    TypingPause m_folderPause{[this] { applyGoal(); }};
    TypingPause m_gpusPause{[this] { applyTarget(); }};
    bool m_isEdited = false; ///< A field has text that has not been judged.
};

} // namespace opwright::gui
