#include "text.h"

#include <QLocale>
#include <QRegularExpression>

namespace opwright {

QString durationText(qint64 seconds)
{
    if (seconds < 60)
        return Text::tr("%1 s").arg(seconds);
    return Text::tr("%1 min %2 s").arg(seconds / 60).arg(seconds % 60);
}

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

QString lastLine(const QString& output)
{
    return output.trimmed().section('\n', -1).trimmed();
}

QStringList prerequisitesIn(const QString& rule)
{
    static const QRegularExpression word(R"((?:\\[ #]|\\(?!\r?\n)|[^\s\\])+)");
    QStringList files;
    for (const auto& match : word.globalMatch(rule, rule.indexOf(": ") + 1))
        files << match.captured().replace("\\ ", " ").replace("\\#", "#").replace("$$", "$");
    return files;
}

QString captured(const QString& text, const QString& pattern)
{
    return QRegularExpression(pattern, QRegularExpression::MultilineOption).match(text).captured(1);
}

} // namespace opwright
