#pragma once

#include <QProxyStyle>

namespace opwright::gui {

/// Fusion, which follows a palette on every system, with roomier buttons. Its outlines are darker
/// than the window, which on a dark one leaves empty fields and check boxes invisible.
class OutlinedStyle : public QProxyStyle {
public:
    OutlinedStyle() : QProxyStyle("fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                            QPainter* painter, const QWidget* widget) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override;
};

} // namespace opwright::gui
