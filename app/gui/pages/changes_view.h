#pragma once

#include "app/gui/flow.h"

namespace opwright::gui {

/// What the user agrees to by pressing the Check page's main button, and the choices that change
/// it.
class ChangesView : public Column {
    Q_OBJECT

public:
    explicit ChangesView(Flow& flow) : m_flow(flow) { setObjectName("changes"); }

    void refresh(const std::optional<Plan>& plan);

Q_SIGNALS:
    void unfolded(bool isOpen);

private:
    Card* cardFor(const Plan& plan);
    QWidget* detailsOf(const Plan& plan);
    QWidgetList switchesFor(const std::optional<Plan>& plan);

    Flow& m_flow;
    bool m_isOpen = false;
};

} // namespace opwright::gui
