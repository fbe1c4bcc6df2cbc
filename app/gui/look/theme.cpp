#include "theme.h"

#include "core/base/child_process.h"
#include "core/base/platform/platform.h"
#include "style.h"

#include <QApplication>
#include <QFontDatabase>
#include <QFontInfo>
#include <QSettings>
#include <QStandardPaths>
#include <QToolTip>
#include <QWidget>

namespace opwright::gui {
namespace {

std::array<QColor, colourTable.size()> coloursInUse;

QColor& inUse(Colour colour)
{
    return coloursInUse[static_cast<size_t>(colour)];
}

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

/// Those who have chosen a desktop of pure black need its contrast here too.
void keepHighContrast(const QPalette& desktop)
{
    if (desktop.window().color().lightness() > 0)
        return;
    for (const Colour ground : {Colour::Window, Colour::Surface, Colour::Head})
        inUse(ground) = desktop.window().color();
    for (const Colour figure : {Colour::Text, Colour::Quiet, Colour::Line, Colour::Outline})
        inUse(figure) = desktop.windowText().color();
}

QPalette paletteInUse()
{
    QPalette palette(inUse(Colour::Surface), inUse(Colour::Window));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, inUse(Colour::Text));
        palette.setColor(QPalette::Disabled, role, inUse(Colour::Quiet));
    }
    for (const auto& [role, colour] : {std::pair(QPalette::Base, Colour::Surface),
                                       {QPalette::ToolTipBase, Colour::Surface},
                                       {QPalette::AlternateBase, Colour::Head},
                                       {QPalette::PlaceholderText, Colour::Quiet},
                                       {QPalette::Highlight, Colour::Fill},
                                       {QPalette::HighlightedText, Colour::OnFill},
                                       {QPalette::BrightText, Colour::ConsoleText},
                                       {QPalette::Link, Colour::Accent}})
        palette.setColor(role, inUse(colour));
    return palette;
}

/// Windows' own fixed font is a typewriter's, and wine has none of its fonts.
QFont onWindows(QFont font, const QStringList& families)
{
    if (platform::isWindows())
        font.setFamilies(families);
    return font;
}

} // namespace

void useTheme(const QString& theme)
{
    static const QPalette desktop = QApplication::palette();
    const bool isChosen = theme == "light" || theme == "dark";
    const bool isDark = isChosen
                            ? theme == "dark"
                            : desktop.window().color().lightnessF() < 0.5F || desktopPrefersDark();
    std::ranges::transform(colourTable, coloursInUse.begin(), [&](const ThemeColours& each) {
        return QColor(isDark ? each.dark : each.light);
    });
    if (!isChosen)
        keepHighContrast(desktop);
    useOwnStyle();
    QApplication::setFont(fontOf(Type::Text));
    QApplication::setPalette(paletteInUse());
    QToolTip::setPalette(paletteInUse());
    for (QWidget* widget : QApplication::allWidgets())
        widget->update();
}

QColor colourOf(Colour colour)
{
    return inUse(colour);
}

QFont fontOf(Type type)
{
    static const QFont system =
        onWindows(QApplication::font(), {QApplication::font().family(), "Liberation Sans"});
    static const int usual = std::max(px::text, QFontInfo(system).pixelSize());
    const auto sized = [](QFont font, int pixels, QFont::Weight weight = QFont::Normal) {
        font.setPixelSize(pixels * usual / px::text);
        font.setWeight(weight);
        return font;
    };
    switch (type) {
    case Type::Title:
        return sized(system, px::title, QFont::Bold);
    case Type::Brand:
        return sized(system, px::brand, QFont::Bold);
    case Type::Strong:
        return sized(system, px::text, QFont::DemiBold);
    case Type::Quiet:
        return sized(system, px::quiet);
    case Type::Small:
        return sized(system, px::small);
    case Type::Section: {
        QFont font = sized(system, px::small, QFont::DemiBold);
        font.setCapitalization(QFont::AllUppercase);
        return font;
    }
    case Type::Code:
        return sized(onWindows(QFontDatabase::systemFont(QFontDatabase::FixedFont),
                               {"Consolas", "Liberation Mono", "Courier New"}),
                     px::small);
    case Type::Text:
        break;
    }
    return sized(system, px::text);
}

} // namespace opwright::gui
