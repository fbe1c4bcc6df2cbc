#include "console.h"
#include "core/base/text.h"
#include "core/wording/wording.h"

namespace opwright::cli {
namespace {

void colour(QString& text)
{
    const auto paint = [&](const QString& pattern, const QString& code) {
        text.replace(QRegularExpression('(' + pattern + ')', QRegularExpression::MultilineOption),
                     "\x1b[" + code + "m\\1\x1b[0m");
    };
    const auto cell = [](const QString& words) {
        return R"((?<=  |\] )(?:)" + words + ")(?=  |$)";
    };
    paint("^error:|" + cell(wordFor(OpState::Failed)), "1;31");
    paint("^warning:|" + cell(wordFor(Verdict::Fixable) + '|' + wordFor(OpState::Loaded)), "33");
    paint(cell(wordFor(Verdict::Ready) + '|' + wordFor(OpState::Ran)), "32");
    paint(cell(wordFor(OpVerdict{.installed = true})), "36");
    for (const auto& [mark, code] :
         {std::pair(Mark::Good, "32"), {Mark::Warning, "33"}, {Mark::Error, "1;31"}})
        paint("(?<=^  )" + signOf(mark) + "(?= )", code);
    paint(R"(^== .*|^\[\d/\d\] .*)", "1");
}

} // namespace

bool canRedraw(std::FILE* stream)
{
    return platform::isTerminal(stream) && qgetenv("TERM") != "dumb";
}

void writeText(std::FILE* stream, QString text)
{
    text = withoutControlCodes(text);
    if (canRedraw(stream) && qEnvironmentVariableIsEmpty("NO_COLOR"))
        colour(text);
    platform::writeText(stream, text);
}

QString signOf(Mark mark)
{
    // The fonts of Windows' own console lack the usual tick and cross.
    const QString signs = platform::isWindows() ? "√!×-" : "✓!✗-";
    return signs[static_cast<int>(mark)];
}

int columnsOf(std::FILE* stream)
{
    if (!platform::isTerminal(stream))
        return 0;
    const int columns = platform::terminalWidth(stream);
    return columns > 0 ? columns : std::max(0, qEnvironmentVariableIntValue("COLUMNS"));
}

} // namespace opwright::cli
