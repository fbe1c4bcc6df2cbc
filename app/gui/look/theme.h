#pragma once

#include "tokens.h"

#include <QFont>

namespace opwright::gui {

/// "light", "dark", or empty for what the desktop uses.
void useTheme(const QString& theme);
QColor colourOf(Colour colour);

enum class Type { Title, Brand, Strong, Text, Quiet, Small, Section, Code };
QFont fontOf(Type type);

} // namespace opwright::gui
