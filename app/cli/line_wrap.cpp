#include "console.h"
#include "core/base/lists.h"

#include <QRegularExpression>

namespace opwright::cli {
namespace {

constexpr QLatin1StringView
    wideLetters(R"([\x{2e80}-\x{a4cf}\x{ac00}-\x{d7a3}\x{f900}-\x{faff}\x{ff01}-\x{ff60}])");
constexpr qsizetype narrowestColumn = 28;

/// Each has the spaces before it. Chinese has none, and breaks anywhere but at its punctuation.
QStringList piecesOf(const QString& line)
{
    static const QRegularExpression piece(
        QString(R"( *[（“]*(?:%1|(?:(?!%1)[^ ])+)[，。；：、）”？！]*)").arg(wideLetters));
    QStringList pieces;
    for (const QRegularExpressionMatch& match : piece.globalMatch(line))
        pieces << match.captured();
    return pieces;
}

/// Where its further lines begin: below a table's last column, or else below an item's text.
qsizetype hangOf(const QString& line, int columns)
{
    static const QRegularExpression toLastColumn(R"(^ +\S.*  (?=\S))");
    static const QRegularExpression toText(R"(^ +(?:[-!✓✗√×] |\d+\. )?)");
    const qsizetype column = displayWidth(toLastColumn.match(line).captured());
    if (column > 0 && columns - column >= narrowestColumn)
        return column;
    const qsizetype indent = displayWidth(toText.match(line).captured());
    return column > 0 ? indent + 2 : line.contains(QRegularExpression("^[a-z]+: ")) ? 2 : indent;
}

QString wrappedLine(const QString& line, int columns)
{
    if (displayWidth(line) <= columns || line.startsWith(commandIndent) || line.startsWith("  > "))
        return line;
    if (const qsizetype colon = line.indexOf(":  "); colon > 0 && line.startsWith("  - "))
        return wrappedLine(line.left(colon + 1), columns) + '\n' + commandIndent +
               line.mid(colon + 3);
    const QString hang(hangOf(line, columns), ' ');
    QStringList lines{QString()};
    for (const QString& piece : piecesOf(line)) {
        // A word that is too long for its column, such as a path, gets the whole line.
        const bool fitsBelow = displayWidth(hang + piece.trimmed()) <= columns;
        const bool isStart = displayWidth(lines.last()) <= std::min<qsizetype>(hang.size(), 6);
        const bool isLabel = lines.last().endsWith(':') && !lines.last().trimmed().contains(' ');
        if (isStart || isLabel || displayWidth(lines.last() + piece) <= columns)
            lines.last() += piece;
        else
            lines << (fitsBelow ? hang : hang.left(4)) + piece.trimmed();
    }
    return lines.join('\n');
}

} // namespace

QString wrapped(const QString& text, int columns)
{
    const auto wrap = [&](const QString& line) { return wrappedLine(line, columns); };
    return columns > 0 ? mapped(text.split('\n'), wrap).join('\n') : text;
}

qsizetype displayWidth(const QString& text)
{
    static const QRegularExpression wide(wideLetters);
    return text.size() + text.count(wide);
}

} // namespace opwright::cli
