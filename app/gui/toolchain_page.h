#pragma once

#include "page.h"
#include "text_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QSpinBox>

namespace opwright::gui {

class ToolchainPage : public Page {
    Q_OBJECT

public:
    explicit ToolchainPage(Setup& setup);
    void initializePage() override;
    void cleanupPage() override;
    bool isComplete() const override;
    int nextId() const override;

private:
    void enableWhatApplies();
    void applyChoices();
    void showAssessment();

    Setup& m_setup;
    QComboBox* m_accelerator = new QComboBox;
    QLineEdit* m_architectures = new QLineEdit;
    QComboBox* m_toolkit = new QComboBox;
    QComboBox* m_compiler = new QComboBox;
    QComboBox* m_release = new QComboBox;
    QLineEdit* m_source = new QLineEdit;
    QComboBox* m_engine = new QComboBox;
    QComboBox* m_cpuLevel = new QComboBox;
    QSpinBox* m_jobs = new QSpinBox;
    QCheckBox* m_debugInfo = new QCheckBox(tr("Keep debug &information"));
    QPushButton* m_test = plainButton("testToolchain", tr("Test tool&chain"));
    TextPanel* m_details = new TextPanel("toolchainDetails", tr("About this toolchain"));
    TypingPause m_typingPause{[this] { applyChoices(); }};
    bool m_isTyped = false;
    bool m_outdated = false; ///< Something else has changed what the fields show.
};

} // namespace opwright::gui
