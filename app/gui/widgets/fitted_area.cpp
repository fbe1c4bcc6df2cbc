#include "fitted_area.h"

#include "app/gui/look/tokens.h"

#include <QEvent>

namespace opwright::gui {

FittedArea::FittedArea(QWidget* inside)
{
    setWidget(inside);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
}

void FittedArea::claim(double share)
{
    m_share = share;
    updateGeometry();
}

QSize FittedArea::sizeHint() const
{
    if (widget()->isHidden())
        return {0, 0};
    const int whole = std::max(widget()->heightForWidth(viewport()->width()),
                               widget()->hasHeightForWidth() ? 0 : widget()->sizeHint().height());
    return {0, m_share > 0 ? std::min(whole, qRound(window()->height() * m_share)) : whole};
}

QSize FittedArea::minimumSizeHint() const
{
    return m_share > 0 ? sizeHint() : sizeHint().boundedTo({0, px::control * 2});
}

bool FittedArea::event(QEvent* event)
{
    const bool isHandled = QScrollArea::event(event);
    if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Resize)
        updateGeometry();
    return isHandled;
}

} // namespace opwright::gui
