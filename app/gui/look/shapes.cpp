#include "shapes.h"

#include <QWidget>

namespace opwright::gui {
namespace {

/// Shapes are drawn on a grid of 16 units, whatever their size on the screen.
class OnGrid {
public:
    OnGrid(QPainter& painter, const QRectF& rect) : m_painter(painter)
    {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(rect.topLeft());
        painter.scale(rect.width() / 16, rect.height() / 16);
        painter.setBrush({});
    }
    ~OnGrid() { m_painter.restore(); }
    Q_DISABLE_COPY_MOVE(OnGrid)

    void strokeIn(Colour colour, double units = 1.7) const
    {
        m_painter.setPen(QPen(colourOf(colour), units, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    }

private:
    QPainter& m_painter;
};

QList<QLineF> strokesOf(Tone tone)
{
    switch (tone) {
    case Tone::Good:
        return {{4.9, 8.3, 7, 10.4}, {7, 10.4, 11.1, 5.9}};
    case Tone::Warning:
        return {{8, 4.4, 8, 8.6}, {8, 11.5, 8, 11.6}};
    case Tone::Error:
        return {{5.5, 5.5, 10.5, 10.5}, {10.5, 5.5, 5.5, 10.5}};
    case Tone::Note:
        return {{8, 4.5, 8, 4.6}, {8, 7.5, 8, 11.6}};
    default:
        return {{5.3, 8, 10.7, 8}};
    }
}

QList<QLineF> strokesOf(Glyph glyph)
{
    switch (glyph) {
    case Glyph::Tick:
        return strokesOf(Tone::Good);
    case Glyph::Down:
        return {{3.5, 6, 8, 10.5}, {8, 10.5, 12.5, 6}};
    case Glyph::Up:
        return {{3.5, 10.5, 8, 6}, {8, 6, 12.5, 10.5}};
    case Glyph::Right:
        return {{6, 3.5, 10.5, 8}, {10.5, 8, 6, 12.5}};
    case Glyph::Dots:
        break;
    }
    return {{3, 8, 3.1, 8}, {8, 8, 8.1, 8}, {13, 8, 13.1, 8}};
}

} // namespace

Colour strongColourOf(Tone tone)
{
    return std::array{Colour::Good,  Colour::Warning, Colour::Error, Colour::Accent,
                      Colour::Quiet, Colour::Quiet,   Colour::Accent}[static_cast<size_t>(tone)];
}

Colour tintOf(Tone tone)
{
    return std::array{
        Colour::GoodTint, Colour::WarningTint, Colour::ErrorTint, Colour::AccentTint,
        Colour::OffTint,  Colour::OffTint,     Colour::AccentTint}[static_cast<size_t>(tone)];
}

void drawBox(QPainter& painter, const QRectF& rect, double corner, std::optional<Colour> fill,
             std::optional<Colour> outline, double thickness)
{
    const double inset = outline ? thickness / 2 : 0;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(fill ? QBrush(colourOf(*fill)) : QBrush());
    painter.setPen(outline ? QPen(colourOf(*outline), thickness) : QPen(Qt::NoPen));
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), corner, corner);
    painter.restore();
}

void drawMark(QPainter& painter, const QRectF& rect, Tone tone, double turns)
{
    const OnGrid grid(painter, rect);
    if (tone == Tone::Waiting || tone == Tone::Busy) {
        const QRectF circle(1, 1, 14, 14);
        grid.strokeIn(tone == Tone::Busy ? Colour::Line : Colour::Off, 1.5);
        painter.drawEllipse(circle);
        grid.strokeIn(Colour::Accent);
        constexpr int wholeArc = 360 * 16;
        if (tone == Tone::Busy)
            painter.drawArc(circle, -qRound(turns * wholeArc), wholeArc / 3);
        return;
    }
    drawBox(painter, {0, 0, 16, 16}, 8, tone == Tone::Off ? Colour::Off : strongColourOf(tone), {});
    grid.strokeIn(Colour::Surface);
    painter.drawLines(strokesOf(tone));
}

void drawGlyph(QPainter& painter, const QRectF& rect, Glyph glyph, Colour colour)
{
    const OnGrid grid(painter, rect);
    grid.strokeIn(colour, glyph == Glyph::Dots ? 2.6 : 1.8);
    painter.drawLines(strokesOf(glyph));
}

QRectF centredIn(const QRectF& rect, double side)
{
    return {rect.center() - QPointF(side / 2, side / 2), QSizeF(side, side)};
}

bool showsFocus(const QWidget* widget)
{
    return widget && widget->hasFocus() &&
           widget->window()->testAttribute(Qt::WA_KeyboardFocusChange);
}

} // namespace opwright::gui
