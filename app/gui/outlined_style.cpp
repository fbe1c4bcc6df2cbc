#include "theme.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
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

class OutlinedStyle : public QProxyStyle {
public:
    OutlinedStyle() : QProxyStyle("fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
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

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override
    {
        QProxyStyle::drawControl(element, option, painter, widget);
        if (element == CE_ProgressBarGroove)
            drawOutline(*option, *painter, 2, 80);
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                            QPainter* painter, const QWidget* widget) const override
    {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
        if (control == CC_SpinBox)
            drawOutline(*option, *painter, 2, 80);
    }

    /// Qt's own icon for Close is black, in the dark theme too.
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* answer) const override
    {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons
                   ? 0
                   : QProxyStyle::styleHint(hint, option, widget, answer);
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override
    {
        const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
        return type == CT_PushButton
                   ? QSize(std::max(usual.width(), size.width() + 24), usual.height() + 2)
                   : usual;
    }
};

} // namespace

void useOutlinedStyle()
{
    if (!dynamic_cast<OutlinedStyle*>(QApplication::style()))
        QApplication::setStyle(new OutlinedStyle);
}

} // namespace opwright::gui
