#pragma once

#include "background.h"
#include "core/engine/engine.h"
#include "text_panel.h"
#include "widgets.h"

#include <QProgressBar>
#include <QPushButton>

namespace opwright::gui {

/// Shows what a fix changes, and applies it on consent. It is accepted once the fix has worked.
class FixDialog : public Dialog {
    Q_OBJECT

public:
    FixDialog(Engine engine, const Offer& offer, Situation situation, QWidget* parent);

    void reject() override;

private:
    void apply();
    void showFailure(const Finding& finding);

    Engine m_engine;
    Offer m_offer;
    Situation m_situation;
    bool m_running = false;
    TextPanel* m_details = new TextPanel("fixDetails", tr("What the fix changes"));
    QProgressBar* m_progress = new QProgressBar;
    QPlainTextEdit* m_log = textView("fixLog", tr("Log"));
    QPushButton* m_apply = new QPushButton;
    Background m_work;
};

} // namespace opwright::gui
