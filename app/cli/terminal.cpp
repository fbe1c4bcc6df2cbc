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
    paint("^== .*", "1");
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

qsizetype displayWidth(const QString& text)
{
    static const QRegularExpression wide(
        R"([\x{2e80}-\x{a4cf}\x{ac00}-\x{d7a3}\x{f900}-\x{faff}\x{ff01}-\x{ff60}])");
    return text.size() + text.count(wide);
}

} // namespace opwright::cli
