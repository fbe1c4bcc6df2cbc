#pragma once

#include "shapes.h"

namespace opwright::gui {

/// Has Qt's own fields, lists and menus drawn from the table of colours and sizes.
void useOwnStyle();
void drawCheckBox(QPainter& painter, const QRectF& rect, bool isOn, bool isEnabled);

} // namespace opwright::gui
