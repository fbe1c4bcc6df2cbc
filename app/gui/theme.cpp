#include "theme.h"

#include "core/base/child_process.h"

#include <QApplication>
#include <QPainter>
#include <QPixmapCache>
#include <QSettings>
#include <QStandardPaths>
#include <QStyle>
#include <QStyleHints>

namespace opwright::gui {
namespace {

/// Qt 6.4 has no way to ask.
bool desktopPrefersDark()
{
    if (platform::isWindows()) {
        const QSettings windows(
            R"(HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Themes\Personalize)",
            QSettings::NativeFormat);
        return !windows.value("AppsUseLightTheme", true).toBool();
    }
    const Command gnome{.program = QStandardPaths::findExecutable("gsettings"),
                        .arguments = {"get", "org.gnome.desktop.interface", "color-scheme"},
                        .timeoutSeconds = 1};
    return qgetenv("GTK_THEME").contains("dark") ||
           runProgram(gnome, CancelToken::never()).output.contains("prefer-dark");
}

QPalette ownPalette(bool dark)
{
    const auto pick = [&](QRgb inLight, QRgb inDark) { return QColor(dark ? inDark : inLight); };
    QPalette palette(pick(0xf6f7f9, 0x3a3e45), pick(0xf0f2f5, 0x2b2e33));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, pick(0x1c1f23, 0xe8eaed));
        palette.setColor(QPalette::Disabled, role, pick(0x9499a0, 0x7d828a));
    }
    palette.setColor(QPalette::Base, pick(0xffffff, 0x1e2024));
    palette.setColor(QPalette::AlternateBase, pick(0xf0f2f5, 0x2b2e33));
    palette.setColor(QPalette::PlaceholderText, pick(0x6b7078, 0x9aa0a8));
    palette.setColor(QPalette::Highlight, pick(0x1f5fae, 0x2f6fbe));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, pick(0x1f5fae, 0x8ab8f5));
    return palette;
}

/// On a square of 16 units.
void drawSign(QPainter& painter, Tone tone, const QColor& colour)
{
    const bool hollow = tone == Tone::Quiet || tone == Tone::Note;
    painter.setPen(QPen(colour, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(hollow ? QBrush() : colour);
    if (tone == Tone::Caution)
        painter.drawPolygon(QPolygonF({{8, 1.8}, {14.8, 14}, {1.2, 14}}));
    else if (tone == Tone::Installed)
        painter.drawRoundedRect(QRectF(2, 2, 12, 12), 2, 2);
    else
        painter.drawEllipse(QPointF(8, 8), 6.3, 6.3);
    if (!hollow)
        painter.setCompositionMode(QPainter::CompositionMode_DestinationOut);
    const QMap<Tone, QList<QLineF>> strokes{
        {Tone::Good, {{4.8, 8.3, 7, 10.5}, {7, 10.5, 11.2, 5.8}}},
        {Tone::Caution, {{8, 6, 8, 9.3}, {8, 12, 8, 12.1}}},
        {Tone::Bad, {{5.5, 5.5, 10.5, 10.5}, {10.5, 5.5, 5.5, 10.5}}},
        {Tone::Note, {{8, 4.9, 8, 5}, {8, 7.6, 8, 11.2}}},
        {Tone::Installed, {{8, 4.5, 8, 11}, {5.2, 8.4, 8, 11.2}, {10.8, 8.4, 8, 11.2}}},
        {Tone::Quiet, {{5.3, 8, 10.7, 8}}}};
    painter.drawLines(strokes[tone]);
}

} // namespace

bool isDark(const QPalette& palette)
{
    return palette.window().color().lightness() < 128;
}

void useTheme(const QString& theme)
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
    // The only style of a system's own that has a dark theme too.
    if (QApplication::style()->name() == "windows11") {
        QApplication::styleHints()->setColorScheme(QMap<QString, Qt::ColorScheme>{
            {"light", Qt::ColorScheme::Light},
            {"dark", Qt::ColorScheme::Dark}}.value(theme));
        return;
    }
#endif

    // A dark palette of the desktop's own may be one for high contrast, so it is kept.
    static const QPalette desktop = QApplication::palette();
    useOutlinedStyle();
    const bool chosen = theme == "light" || theme == "dark";
    if (!chosen && isDark(desktop))
        QApplication::setPalette(desktop);
    else
        QApplication::setPalette(ownPalette(chosen ? theme == "dark" : desktopPrefersDark()));
}

QColor colourOf(Tone tone)
{
    const bool dark = isDark(QApplication::palette());
    switch (tone) {
    case Tone::Good:
        return dark ? 0x6fcf8a : 0x1a7336;
    case Tone::Caution:
        return dark ? 0xf0b84d : 0x8f5b00;
    case Tone::Bad:
        return dark ? 0xff8a80 : 0xb3261e;
    case Tone::Installed:
        return dark ? 0x8ab8f5 : 0x1f5fae;
    case Tone::Note:
    case Tone::Quiet:
        break;
    }
    return dark ? 0xa8adb5 : 0x5c6169;
}

QPixmap signOf(Tone tone, const QColor& colour)
{
    const QString key = "sign" + QString::number(static_cast<int>(tone)) + colour.name();
    QPixmap picture;
    if (!QPixmapCache::find(key, &picture)) {
        constexpr int scale = 6; // Enough for the densest screen.
        picture = QPixmap(16 * scale, 16 * scale);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(scale, scale);
        drawSign(painter, tone, colour);
        painter.end();
        QPixmapCache::insert(key, picture);
    }
    return picture;
}

} // namespace opwright::gui
