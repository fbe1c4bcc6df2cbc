#include "text.h"

#include <QLocale>

namespace opwright {

QString sizeText(qint64 bytes)
{
    return QLocale().formattedDataSize(bytes, 1);
}

QString withoutCredentials(QString text)
{
    static const QRegularExpression login(R"((?<=://)(?:[^/\s:]+:\S+|[^/\s]+)(?=@))");
    static const QRegularExpression condaToken(R"(://[^/\s]+/t/\K[^/\s]+)");
    static const QRegularExpression inQuery(
        R"((?i)[?&][\w-]*(?:token|key|sig|signature|password|secret)=\K[^&\s"'\\]+)");
    if (!text.contains("://"))
        return text;
    return text.replace(login, "<hidden>")
        .replace(condaToken, "<hidden>")
        .replace(inQuery, "<hidden>");
}

QString withoutLogin(QString address)
{
    // Not by QUrl, which misreads a password that has "/" or "#" in it.
    static const QRegularExpression login(R"(://\K(?:[^/:]+:(?!\d+/).*?|[^/]+)@(?![^/]*@))");
    return address.remove(login);
}

QStringList prerequisitesIn(const QString& rule)
{
    static const QRegularExpression word(R"((?:\\[ #]|\\(?!\r?\n)|[^\s\\])+)");
    QStringList files;
    for (const auto& match : word.globalMatch(rule, rule.indexOf(": ") + 1))
        files << match.captured().replace("\\ ", " ").replace("\\#", "#").replace("$$", "$");
    return files;
}

static QRegularExpression usedOnce(const QString& pattern, const QString& text)
{
    // Making machine code of it takes longer than matching a short text without.
    return QRegularExpression(text.size() < 50'000 ? "(*NO_JIT)" + pattern : pattern,
                              QRegularExpression::MultilineOption);
}

QString captured(const QString& text, const QString& pattern)
{
    return usedOnce(pattern, text).match(text).captured(1);
}

QStringList allCaptured(const QString& text, const QString& pattern)
{
    QStringList found;
    for (const auto& match : usedOnce(pattern, text).globalMatch(text))
        found << match.captured(1);
    return found;
}

QString replaced(const QString& text, const QRegularExpression& pattern,
                 const std::function<QString(const QRegularExpressionMatch&)>& replacementOf)
{
    QString result;
    qsizetype copied = 0;
    for (const auto& match : pattern.globalMatch(text)) {
        result += text.mid(copied, match.capturedStart() - copied) + replacementOf(match);
        copied = match.capturedEnd();
    }
    return result + text.mid(copied);
}

QString withoutControlCodes(QString text)
{
    static const QRegularExpression control(R"(\x1b\[[0-9;]*[mK]|[\x00-\x08\x0b-\x1f\x7f])");
    return text.remove(control);
}

bool isAscii(const QString& text)
{
    return std::ranges::all_of(text, [](QChar letter) { return letter.unicode() < 128; });
}

} // namespace opwright
