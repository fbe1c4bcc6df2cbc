#pragma once

#include "setup.h"
#include "table.h"
#include "text_panel.h"
#include "widgets.h"

#include <QRadioButton>

namespace opwright::gui {

class EnvironmentPage : public Page {
    Q_OBJECT

public:
    EnvironmentPage(Setup& setup, Findings aboutProject);
    bool isComplete() const override;

private:
    void addRow(const Interpreter& interpreter);
    void chooseBest();
    void applyChoice();
    void showAssessment();

    Setup& m_setup;
    Findings m_aboutProject; ///< Until another environment is chosen.
    QRadioButton* m_useExisting = new QRadioButton(tr("Use an &existing environment"));
    QRadioButton* m_makeNew =
        new QRadioButton(tr("Make a ne&w environment, with a torch that suits this machine"));
    Table* m_table =
        new Table("interpreters", tr("Environments"),
                  {tr("Location"), tr("Python"), tr("Kind"), tr("torch"), tr("State")});
    QLineEdit* m_path = new QLineEdit;
    QLineEdit* m_newFolder = new QLineEdit;
    TextPanel* m_details = new TextPanel("environmentDetails", tr("About this environment"));
    TypingPause m_typingPause{[this] { applyChoice(); }};
    QList<Interpreter> m_found;
    int m_usableRows = 0;
};

} // namespace opwright::gui
