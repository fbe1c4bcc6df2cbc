#pragma once

#include "background.h"
#include "core/compat/toolchain.h"
#include "widgets.h"

#include <QDialog>
#include <QProgressBar>
#include <QPushButton>

namespace opwright::gui {

/// Shows what a fix changes, and applies it on consent. It is accepted once the fix has worked.
class FixDialog : public QDialog {
    Q_OBJECT

public:
    FixDialog(const Offer& offer, Situation situation, QWidget* parent);

    void reject() override;

private:
    void apply();
    void finish(const Findings& problems);

    Remedy m_remedy;
    Situation m_situation;
    bool m_running = false;
    TextPanel* m_details = new TextPanel("fixDetails", tr("What the fix changes"));
    QProgressBar* m_progress = new QProgressBar;
    QPlainTextEdit* m_log = textView("fixLog", tr("Log"));
    QPushButton* m_apply = new QPushButton;
    Background m_work;
};

} // namespace opwright::gui
