#include "relaxed_json.h"

#include "core/base/text.h"

#include <QJsonDocument>

namespace opwright {
namespace {

/// Spaces take the place of what goes, so that lines and offsets stay.
void blankOutsideStrings(QString& text, const QString& pattern)
{
    const QRegularExpression token(R"("(?:[^"\\\n]++|\\.)*+"|()" + pattern + ')');
    const QString original = text;
    for (const auto& match : token.globalMatch(original)) {
        for (qsizetype at = match.capturedStart(1); at < match.capturedEnd(1); ++at) {
            if (text[at] != '\n')
                text[at] = ' ';
        }
    }
}

/// Qt's own messages name the parser's state, such as "unterminated object" for a missing comma.
Phrase explain(const QJsonParseError& error, const QString& line, bool atEnd)
{
    const QString bare = QString(line).remove(QRegularExpression(R"("(?:[^"\\]++|\\.)*+")"));
    if (bare.contains('\'') || bare.contains(QChar(0x201c)))
        return say(Say::CurlyQuotes);
    if (!captured(bare, R"(\b(True|False|None)\b)").isEmpty())
        return say(Say::PythonConstants);
    if (bare.contains('"'))
        return say(Say::OpenQuote);
    if (const QString word = captured(bare, R"((?<![\w.])(?!(?:true|false|null)\b)([A-Za-z_]\w*))");
        !word.isEmpty())
        return say(Say::BareWord, word);
    const bool unfinished = error.error == QJsonParseError::UnterminatedObject ||
                            error.error == QJsonParseError::UnterminatedArray ||
                            error.error == QJsonParseError::MissingValueSeparator;
    if (unfinished)
        return atEnd ? say(Say::OpenBracket) : say(Say::MissingComma);
    return error.errorString();
}

} // namespace

RelaxedJson parseRelaxedJson(QString text)
{
    blankOutsideStrings(text, R"((?://|#)[^\n]*|/\*[\s\S]*?\*/)");
    blankOutsideStrings(text, R"(,(?=\s*[}\]]))");
    while (!text.isEmpty() && text.back().isSpace())
        text.chop(1);
    if (text.isEmpty())
        return {.problem = say(Say::EmptyFile)};

    const QByteArray bytes = text.toUtf8();
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(bytes, &error);
    if (document.isObject())
        return {document.object()};
    if (error.error == QJsonParseError::NoError)
        return {.problem = say(Say::ListOfValues)};

    // Qt lets a string run over a line's end, and so notices an open quote too late.
    const QStringList lines = text.split('\n');
    qsizetype index = bytes.left(error.offset).count('\n');
    for (qsizetype earlier = index - 1; earlier >= 0; --earlier) {
        if (QString(lines[earlier]).remove(QRegularExpression(R"(\\.)")).count('"') % 2 == 1)
            index = earlier;
    }
    return {{},
            explain(error, lines[index], error.offset >= bytes.size()),
            static_cast<int>(index) + 1};
}

} // namespace opwright
