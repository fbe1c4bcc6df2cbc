#include "core/base/text.h"
#include "document.h"

#include <QVariantMap>

namespace opwright {
namespace {

/// Follows the Python package hjson, since what counts is how that reads a file.
class Parser {
public:
    explicit Parser(const QString& text) : m_text(text) {}

    QVariant parse()
    {
        if (next().isNull())
            throw Document{{}, say(Say::EmptyFile)};
        QVariant root = next() == '{' || next() == '[' ? value({}, 0) : members({}, 1);
        if (!next().isNull())
            failOrBlameBareWord(say(Say::TextAfterEnd));
        return root;
    }

private:
    [[noreturn]] void fail(const Phrase& problem, qsizetype at) const
    {
        throw Document{{}, problem, static_cast<int>(m_text.left(at).count('\n')) + 1};
    }

    /// Text without quotes runs to the end of its line, and takes the commas and brackets with it.
    [[noreturn]] void failOrBlameBareWord(const Phrase& problem) const
    {
        if (!m_greedyWord.isEmpty())
            fail(say(Say::BareWord, m_greedyWord), m_greedyAt);
        fail(problem, std::min<qsizetype>(m_at, m_text.trimmed().end() - m_text.begin()));
    }

    QChar current() const { return m_at < m_text.size() ? m_text[m_at] : QChar(); }
    bool isAt(QStringView start) const { return m_text.mid(m_at).startsWith(start); }
    qsizetype endOfLine() const
    {
        const qsizetype end = m_text.indexOf('\n', m_at);
        return end < 0 ? m_text.size() : end;
    }

    /// Passes over spaces and comments. Null at the end.
    QChar next()
    {
        while (true) {
            if (current().isSpace()) {
                ++m_at;
            } else if (current() == '#' || isAt(u"//")) {
                m_at = endOfLine();
            } else if (isAt(u"/*")) {
                const qsizetype end = m_text.indexOf(u"*/", m_at + 2);
                m_at = end < 0 ? m_text.size() : end + 2;
            } else {
                return current();
            }
        }
    }

    QVariant value(const QString& key, int depth)
    {
        const QChar first = next();
        if (++m_count > Document::mostValues)
            fail(say(Say::TooManyValues, Document::mostValues), m_at);
        if (isAt(u"{{"))
            fail(say(Say::UnfilledTemplate, key), m_at);
        if (first != '{' && first != '[')
            return first == '"' || first == '\'' ? quoted() : bare(key);
        if (depth == Document::deepest)
            fail(say(Say::TooDeep, Document::deepest), m_at);
        ++m_at;
        return first == '{' ? members('}', depth + 1) : items(key, depth + 1);
    }

    /// Passes over the comma that may follow a value, and over the bracket if that comes next.
    bool endsWith(QChar bracket)
    {
        if (next() == ',')
            ++m_at;
        if (next() != bracket && (next().isNull() || next() == '}' || next() == ']'))
            failOrBlameBareWord(say(Say::OpenBracket));
        if (next() != bracket)
            return false;
        m_at += bracket.isNull() ? 0 : 1;
        return true;
    }

    QVariant items(const QString& key, int depth)
    {
        QVariantList list;
        while (!endsWith(']'))
            list << value(key, depth);
        return list;
    }

    QVariant members(QChar bracket, int depth)
    {
        static const QRegularExpression remark(R"((?i)^(\W|_|$)|comment|note)");
        QVariantMap map;
        while (!endsWith(bracket)) {
            const qsizetype start = m_at;
            const QString key = name();
            const QVariant content = value(key, depth);
            if (map.value(key, content) != content && !key.contains(remark))
                fail(say(Say::KeyGivenTwice, key), start);
            map[key] = content;
        }
        return map;
    }

    QString name()
    {
        requireStraightQuote();
        QString key;
        if (current() == '"' || current() == '\'') {
            key = quoted();
        } else {
            for (; !current().isNull() && !current().isSpace() &&
                   !QStringView(u"{}[],:").contains(current());
                 ++m_at)
                key += current();
        }
        if (next() != ':')
            failOrBlameBareWord(say(Say::MissingColon));
        ++m_at;
        return key;
    }

    void requireStraightQuote() const
    {
        if (QStringView(u"“”‘’„").contains(current()))
            fail(say(Say::CurlyQuotes), m_at);
    }

    QString quoted()
    {
        const qsizetype start = m_at;
        if (isAt(u"'''")) {
            const qsizetype end = m_text.indexOf(u"'''", start + 3);
            if (end < 0)
                fail(say(Say::OpenQuote), start);
            m_at = end + 3;
            return m_text.mid(start + 3, end - start - 3).trimmed().toString();
        }
        QString text;
        for (++m_at; current() != m_text[start]; ++m_at) {
            if (current().isNull() || current() == '\n')
                fail(say(Say::OpenQuote), start);
            // In Shift JIS and GBK, the second byte of a letter can be that of a backslash.
            const bool escapes =
                current() == '\\' && m_text[m_at - 1] != QChar::ReplacementCharacter;
            text += escapes ? escaped() : current();
        }
        ++m_at;
        return text;
    }

    QChar escaped()
    {
        ++m_at;
        if (const qsizetype index = QStringView(u"\"'\\/bfnrt").indexOf(current()); index >= 0)
            return QStringView(u"\"'\\/\b\f\n\r\t")[index];
        bool isNumber = false;
        const ushort code = m_text.mid(m_at + 1, 4).toUShort(&isNumber, 16);
        if (current() != 'u' || !isNumber || m_at + 4 >= m_text.size())
            fail(say(Say::LoneBackslash), m_at);
        m_at += 4;
        return code;
    }

    QVariant bare(const QString& key)
    {
        static const QRegularExpression literal(
            R"(^(true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?)[ \t]*(?=$|[\n,}\]#]|/[/*]))");
        static const QRegularExpression constant(R"(^(True|False|None)\s*($|[,}\]#/]))");
        static const QRegularExpression placeholder(
            R"(^(\$[\w{(]|%[\w(]|<\w|@\w+@|[A-Z][A-Z\d]*+(_[A-Z\d_]+\s*($|,)|\s*,)))");
        constexpr int longestWord = 100;
        if (current().isNull() || QStringView(u"}],:").contains(current()))
            failOrBlameBareWord(current().isNull() ? say(Say::OpenBracket)
                                                   : say(Say::MissingValue, key));
        requireStraightQuote();
        const QString start = m_text.mid(m_at, longestWord).toString();
        if (const auto match = literal.match(start); match.hasMatch()) {
            m_at += match.capturedLength();
            return match.captured(1) == "null" ? QVariant() : match.captured(1);
        }
        const QString firstLine = start.section('\n', 0, 0);
        if (firstLine.contains(constant))
            fail(say(Say::PythonConstants), m_at);
        if (firstLine.contains(placeholder))
            fail(say(Say::UnfilledTemplate, key), m_at);
        if (const QString word = captured(firstLine, R"(^([^,}\]]*)[,}\]])"); !word.isEmpty()) {
            m_greedyWord = word.trimmed();
            m_greedyAt = m_at;
        }
        const qsizetype from = std::exchange(m_at, endOfLine());
        return m_text.mid(from, m_at - from).trimmed().toString();
    }

    QStringView m_text;
    qsizetype m_at = 0;
    int m_count = 0;
    QString m_greedyWord;
    qsizetype m_greedyAt = 0;
};

} // namespace

Document parseHjson(const QString& text)
{
    try {
        return {Parser(text).parse()};
    } catch (const Document& refused) {
        return refused;
    }
}

} // namespace opwright
