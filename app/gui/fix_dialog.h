#pragma once

#include "agreed_fixes.h"
#include "background.h"
#include "text_panel.h"
#include "widgets.h"

#include <QProgressBar>
#include <QPushButton>

namespace opwright::gui {

/// Shows what fixes change, and applies them on consent. It is accepted once they have worked.
class FixDialog : public Dialog {
    Q_OBJECT

public:
    FixDialog(Engine engine, QList<Offer> offers, Situation situation, QWidget* parent,
              FixTrail trail = {});

    void reject() override;
    /// Once it is accepted.
    const FixProgress& progress() const { return m_fixed; }

Q_SIGNALS:
    /// Some of the fixes may have been applied before it.
    void failed();

private:
    void apply();
    void showFailure(const Finding& finding);

    Engine m_engine;
    QList<Offer> m_offers;
    Situation m_situation;
    FixProgress m_fixed;
    bool m_running = false;
    TextPanel* m_details = new TextPanel("fixDetails", tr("What the fix changes"));
    QProgressBar* m_progress = new QProgressBar;
    QPlainTextEdit* m_log = textView("fixLog", tr("Log"));
    QPushButton* m_apply = new QPushButton;
    Background m_work;
};

} // namespace opwright::gui
