#include "style.h"

#include <QApplication>
#include <QProxyStyle>
#include <QStyleOption>

namespace opwright::gui {
namespace {

void drawField(const QStyleOption& option, QPainter& painter)
{
    const bool hasFocus = option.state.testFlag(QStyle::State_HasFocus);
    drawBox(painter, option.rect, px::buttonCorner,
            option.state.testFlag(QStyle::State_Enabled) ? Colour::Surface : Colour::OffTint,
            hasFocus ? Colour::Accent : Colour::Outline);
}

void drawRadioButton(const QStyleOption& option, QPainter& painter)
{
    const bool isOn = option.state.testFlag(QStyle::State_On);
    const double radius = option.rect.height() / 2.0;
    drawBox(painter, option.rect, radius, isOn ? Colour::Fill : Colour::Surface,
            isOn ? Colour::Fill : Colour::Off);
    if (isOn)
        drawBox(painter, centredIn(option.rect, px::bar), radius, Colour::OnFill, {});
}

class OwnStyle : public QProxyStyle {
public:
    OwnStyle() : QProxyStyle("fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
        switch (element) {
        case PE_IndicatorCheckBox:
            drawCheckBox(*painter, option->rect, option->state.testFlag(State_On),
                         option->state.testFlag(State_Enabled));
            break;
        case PE_IndicatorRadioButton:
            drawRadioButton(*option, *painter);
            break;
        case PE_PanelLineEdit:
            // A field inside a combo box has no frame of its own.
            if (frame && frame->lineWidth > 0)
                drawField(*option, *painter);
            break;
        case PE_Frame:
            drawField(*option, *painter);
            break;
        case PE_FrameFocusRect:
            if (showsFocus(widget))
                drawBox(*painter, option->rect, px::boxCorner, {}, Colour::Accent);
            break;
        case PE_PanelMenu:
            drawBox(*painter, option->rect, 0, Colour::Surface, Colour::Outline);
            break;
        case PE_PanelScrollAreaCorner:
            break;
        default:
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                            QPainter* painter, const QWidget* widget) const override
    {
        if (control == CC_ComboBox) {
            drawField(*option, *painter);
            const QRect arrow = subControlRect(control, option, SC_ComboBoxArrow, widget);
            drawGlyph(*painter, centredIn(arrow.translated(-px::tight, 0), px::chevron),
                      Glyph::Down, Colour::Quiet);
        } else if (control == CC_ScrollBar) {
            const QRect slider = subControlRect(control, option, SC_ScrollBarSlider, widget);
            drawBox(*painter, QRectF(slider).adjusted(px::ring, px::ring, -px::ring, -px::ring),
                    px::tight,
                    option->state.testFlag(State_MouseOver) ? Colour::Quiet : Colour::Off, {});
        } else {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
        }
    }

    QRect subElementRect(SubElement element, const QStyleOption* option,
                         const QWidget* widget) const override
    {
        const QRect usual = QProxyStyle::subElementRect(element, option, widget);
        return element == SE_LineEditContents ? usual.adjusted(px::snug, 0, 0, 0) : usual;
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option,
                    const QWidget* widget) const override
    {
        switch (metric) {
        case PM_IndicatorWidth:
        case PM_IndicatorHeight:
        case PM_ExclusiveIndicatorWidth:
        case PM_ExclusiveIndicatorHeight:
            return px::mark;
        case PM_CheckBoxLabelSpacing:
        case PM_RadioButtonLabelSpacing:
            return px::gap;
        case PM_ScrollBarExtent:
            return px::scrollBar;
        case PM_MenuVMargin:
        case PM_MenuHMargin:
            return px::tight;
        default:
            return QProxyStyle::pixelMetric(metric, option, widget);
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* answer) const override
    {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_Popup ||
            hint == SH_EtchDisabledText)
            return 0;
        if (hint == SH_UnderlineShortcut && widget)
            return widget->window()->testAttribute(Qt::WA_KeyboardFocusChange) ? 1 : 0;
        return QProxyStyle::styleHint(hint, option, widget, answer);
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override
    {
        const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
        if (type == CT_LineEdit || type == CT_ComboBox)
            return usual.expandedTo({0, px::control});
        if (type == CT_MenuItem && !size.isEmpty())
            return usual + QSize(0, px::snug);
        return usual;
    }
};

} // namespace

void useOwnStyle()
{
    if (!dynamic_cast<OwnStyle*>(QApplication::style()))
        QApplication::setStyle(new OwnStyle);
}

void drawCheckBox(QPainter& painter, const QRectF& rect, bool isOn, bool isEnabled)
{
    const Colour on = isEnabled ? Colour::Fill : Colour::Off;
    const Colour off = isEnabled ? Colour::Surface : Colour::OffTint;
    drawBox(painter, rect, px::boxCorner, isOn ? on : off,
            isOn        ? on
            : isEnabled ? Colour::Off
                        : Colour::Line);
    if (isOn)
        drawGlyph(painter, rect, Glyph::Tick, Colour::OnFill);
}

} // namespace opwright::gui
