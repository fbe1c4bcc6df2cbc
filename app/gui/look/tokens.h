#pragma once

// The one table of the wizard's colours and sizes. The `layers` test keeps them out of other files.

#include <QColor>
#include <QSize>

#include <array>

namespace opwright::gui {

enum class Colour {
    Window,
    Surface,
    Head,
    Line,
    Outline,
    Text,
    Quiet,
    Accent,
    AccentTint,
    Fill,
    FillPressed,
    OnFill,
    Good,
    GoodTint,
    Warning,
    WarningTint,
    Error,
    ErrorTint,
    Off,
    OffTint,
    Console,
    ConsoleText,
    ConsoleAccent,
    ConsoleError,
    ConsoleSelected,
};

struct ThemeColours {
    QRgb light;
    QRgb dark;
};

/// In the order of `Colour`.
constexpr auto colourTable = std::to_array<ThemeColours>({
    {0xf6f7f9, 0x14171d}, // Window
    {0xffffff, 0x1d2129}, // Surface
    {0xf9fafc, 0x232833}, // Head
    {0xe3e6ec, 0x303643}, // Line
    {0xc6ccd8, 0x4f586b}, // Outline
    {0x1b2130, 0xe7eaf0}, // Text
    {0x5f687d, 0x9fa8bb}, // Quiet
    {0x1f62c9, 0x7db0ff}, // Accent
    {0xeaf1fd, 0x1d2f4d}, // AccentTint
    {0x1f62c9, 0x2f6fd6}, // Fill
    {0x184fa5, 0x265db8}, // FillPressed
    {0xffffff, 0xffffff}, // OnFill
    {0x177842, 0x55c987}, // Good
    {0xe6f5ec, 0x183425}, // GoodTint
    {0x965900, 0xf0b84d}, // Warning
    {0xfdf3e0, 0x362b14}, // WarningTint
    {0xc2342a, 0xff8f86}, // Error
    {0xfef5f4, 0x2f1f23}, // ErrorTint
    {0xaab2c3, 0x626c82}, // Off
    {0xeef0f4, 0x2a303c}, // OffTint
    {0x171b24, 0x0d0f14}, // Console
    {0xd3d9e6, 0xd3d9e6}, // ConsoleText
    {0x86b4ff, 0x86b4ff}, // ConsoleAccent
    {0xff9d94, 0xff9d94}, // ConsoleError
    {0x2c3954, 0x263149}, // ConsoleSelected
});

/// Sizes are in pixels at a scale of 100%.
namespace px {

// Type. It grows with a system font that is larger than `text`.
constexpr int title = 22;
constexpr int brand = 17;
constexpr int text = 14;
constexpr int quiet = 13;
constexpr int small = 12;

// Space.
constexpr int line = 1;
constexpr int tight = 3;
constexpr int snug = 6;
constexpr int gap = 10;
constexpr int padding = 14;
constexpr int wide = 20;
constexpr int margin = 28;

// Shape.
constexpr double cardCorner = 10;
constexpr double buttonCorner = 7;
constexpr double boxCorner = 4;
constexpr double ring = 2;

// Parts.
constexpr int mark = 18;
constexpr int stepMark = 20;
constexpr int largeMark = 36;
constexpr int logo = 26;
constexpr int chevron = 12;
constexpr int bar = 6;
constexpr int control = 34;
constexpr int mainButton = 104;
constexpr int scrollBar = 10;
constexpr int sideBar = 204;
constexpr int rowTitle = 96;
constexpr int opName = 150;
constexpr int settingTitle = 170;
constexpr int field = 240;
constexpr int logHeight = 130;
constexpr int questionWidth = 540;

// Windows. The smallest fits 1366x768 at 125%, less a title bar and a task bar.
constexpr QSize window(1120, 700);
constexpr QSize smallestWindow(940, 520);
constexpr QSize windowFrame(16, 48);
constexpr QSize dialog(900, 620);
constexpr QSize smallDialog(720, 480);

} // namespace px

} // namespace opwright::gui
