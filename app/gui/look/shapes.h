#pragma once

#include "theme.h"

#include <QPainter>

#include <optional>

namespace opwright::gui {

/// Each tone has a shape of its own, so that none is told by colour alone.
enum class Tone { Good, Warning, Error, Note, Off, Waiting, Busy };

Colour strongColourOf(Tone tone);
Colour tintOf(Tone tone);

/// A rounded box that stays inside `rect`.
void drawBox(QPainter& painter, const QRectF& rect, double corner, std::optional<Colour> fill,
             std::optional<Colour> outline, double thickness = px::line);
/// `turns` is how far a busy mark has gone round.
void drawMark(QPainter& painter, const QRectF& rect, Tone tone, double turns = 0);

enum class Glyph { Tick, Down, Up, Right, Dots };
void drawGlyph(QPainter& painter, const QRectF& rect, Glyph glyph, Colour colour);

/// A square of that size in the middle of `rect`.
QRectF centredIn(const QRectF& rect, double side);
/// Whether the keyboard has brought the focus there, so that it should show.
bool showsFocus(const QWidget* widget);

} // namespace opwright::gui
