#pragma once

#include <QPalette>
#include <QPixmap>

namespace opwright::gui {

/// "light", "dark", or empty for what the desktop uses.
void useTheme(const QString& theme);
/// Fusion, which follows a palette on every system, with roomier buttons. Its outlines are darker
/// than the window, which on a dark one leaves empty fields and check boxes invisible.
void useOutlinedStyle();
bool isDark(const QPalette& palette);

enum class Tone { Good, Caution, Bad, Note, Quiet, Installed };
/// Readable on the current theme's background.
QColor colourOf(Tone tone);
/// Each tone has a shape of its own, so that none is told by colour alone.
QPixmap signOf(Tone tone, const QColor& colour);

} // namespace opwright::gui
