#pragma once

#include "flow.h"

namespace opwright::gui {

class StepButton;

/// The five steps with what was chosen in each, and the other pages at the foot.
class SideBar : public Panel {
    Q_OBJECT

public:
    explicit SideBar(Flow& flow);

    static QString titleOf(PageId step);

private:
    void refresh();
    /// Nothing for a step that has not been done.
    std::pair<std::optional<Tone>, QString> stateOf(PageId step) const;
    std::pair<std::optional<Tone>, QString> stateOfCheck() const;
    QString packagesText() const;

    Flow& m_flow;
    QList<StepButton*> m_steps;
    QMap<PageId, Button*> m_others;
};

} // namespace opwright::gui
