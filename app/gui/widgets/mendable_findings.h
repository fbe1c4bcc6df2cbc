#pragma once

#include "finding_view.h"

namespace opwright::gui {

/// Findings in a dialog, whose fixes it applies by itself.
class MendableFindings : public Column {
    Q_OBJECT

public:
    explicit MendableFindings(const Engine& engine);

    /// `situation` is what the fixes are applied to.
    void showFindings(const Findings& findings, const Situation& situation,
                      const std::function<void(const LogLine&)>& showLine = {});
    void runsOwnCommandsWith(const std::function<void(const OwnCommand&)>& run) { m_run = run; }

Q_SIGNALS:
    void mended();

private:
    void refresh();

    Fixer m_fixer;
    Findings m_findings;
    Situation m_situation;
    FixTrail m_trail;
    std::function<void(const LogLine&)> m_showLine;
    std::function<void(const OwnCommand&)> m_run;
};

} // namespace opwright::gui
