#include "outlined_style.h"

#include "theme.h"

#include <QPainter>
#include <QStyleOption>

namespace opwright::gui {
namespace {

void drawOutline(const QStyleOption& option, QPainter& painter, double radius, int opacity)
{
    if (!isDark(option.palette))
        return;
    const bool focused = radius > 0 && option.state.testFlag(QStyle::State_HasFocus);
    const bool enabled = option.state.testFlag(QStyle::State_Enabled);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush({});
    painter.setPen(focused ? option.palette.link().color()
                           : QColor(255, 255, 255, enabled ? opacity : 30));
    painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

} // namespace

void OutlinedStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option,
                                  QPainter* painter, const QWidget* widget) const
{
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    if (element == PE_IndicatorCheckBox)
        drawOutline(*option, *painter, 1, 130);
    else if (element == PE_IndicatorRadioButton)
        drawOutline(*option, *painter, option->rect.height() / 2.0, 130);
    else if (element == PE_FrameLineEdit)
        drawOutline(*option, *painter, 2, 80);
    else if (element == PE_Frame)
        drawOutline(*option, *painter, 0, 60);
}

void OutlinedStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                                       QPainter* painter, const QWidget* widget) const
{
    QProxyStyle::drawComplexControl(control, option, painter, widget);
    if (control == CC_SpinBox)
        drawOutline(*option, *painter, 2, 80);
}

QSize OutlinedStyle::sizeFromContents(ContentsType type, const QStyleOption* option,
                                      const QSize& size, const QWidget* widget) const
{
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    return type == CT_PushButton
               ? QSize(std::max(usual.width(), size.width() + 24), usual.height() + 2)
               : usual;
}

} // namespace opwright::gui
