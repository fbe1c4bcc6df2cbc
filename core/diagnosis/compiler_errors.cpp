#include "diagnosis.h"

namespace opwright {

QRegularExpressionMatch matchCompilerError(const QString& line)
{
    static const QRegularExpression error(
        R"(^\s*(?<file>\S.*?\.(?:cc?|cpp|cuh?|h|hpp|inl))(?|:(\d+)(?::(\d+))?|\((\d+)(?:,(\d+))?\)) ?: )"
        R"((?:fatal |catastrophic )?error:? (?<text>.*))");
    return line.contains("error") ? error.match(line) : QRegularExpressionMatch();
}

std::optional<QString> clickableError(const QString& line)
{
    const auto match = matchCompilerError(line);
    if (!match.hasMatch())
        return std::nullopt;
    const QString column = match.hasCaptured(3) ? match.captured(3) : "1";
    return QString("%1:%2:%3: error: %4")
        .arg(match.captured("file"), match.captured(2), column, match.captured("text"));
}

} // namespace opwright
