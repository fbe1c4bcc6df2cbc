#include "redaction.h"

#include "core/base/json_values.h"
#include "core/base/lists.h"
#include "core/base/shell.h"
#include "core/base/text.h"

#include <QFileInfo>

#include <QSysInfo>

namespace opwright {
namespace {

/// Matches one of the names as a whole word: one of those that Opwright itself uses as words, or of
/// the others.
QString wholeNamesPattern(QStringList names, bool productWords)
{
    // These name nobody, and are common words in logs.
    static const QStringList generic{"root", "user", "host", "localhost"};
    names.removeIf([&](const QString& name) {
        return name.size() < 2 || generic.contains(name, Qt::CaseInsensitive) ||
               isProductWord(name) != productWords;
    });
    if (names.isEmpty())
        return {};
    std::ranges::sort(names, std::greater(), &QString::size);
    names = mapped(names, qOverload<const QString&>(QRegularExpression::escape));
    return R"((?<![\p{L}\p{N}])(?<!--)(?:)" + names.join('|') + R"()(?![\p{L}\p{N}]))";
}

/// With either kind of slash, doubled as Python prints them or not.
QString homeFolderPattern(const QString& home)
{
    QStringList parts = home.split(QRegularExpression(R"([/\\])"), Qt::SkipEmptyParts);
    if (parts.isEmpty())
        return {};
    for (QString& part : parts)
        part = QRegularExpression::escape(part);
    return (home.startsWith('/') ? "/" : "") + parts.join(R"([/\\]{1,2})") +
           R"((?![\p{L}\p{N}_-]))";
}

} // namespace

Identity identityOn(const Host& host)
{
    const QString name = QSysInfo::machineHostName();
    Identity identity{host.home, {}, {name, name.section('.', 0, 0)}, host.shell()};
    for (const char* variable : {"USER", "LOGNAME", "USERNAME", "SUDO_USER"})
        identity.users << host.variable(variable);
    // Under cron or docker exec none of those is set.
    identity.users << platform::accountName();
    for (const QString& home : {host.home, QFileInfo(host.home).canonicalFilePath()}) {
        if (home.count('/') > 1)
            identity.users << home.section('/', -1);
    }
    return identity;
}

Redactor::Redactor(const Identity& identity, Secrets secrets)
    : m_secrets(std::move(secrets)), m_shell(identity.shell)
{
    const auto add = [this](const QString& pattern, const QString& replacement) {
        if (!pattern.isEmpty()) {
            m_replacements.append(
                {QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption),
                 replacement});
        }
    };
    const QString secretName =
        "(?:token|secret|password|passwd|(?:api|access|secret)[_-]?key|signature|credential)";
    add(R"((authorization["']?: *["']?(?:(?:bearer|basic|token) +)?)[^\s"']+)", R"(\1<hidden>)");
    add('(' + secretName + R"(["']? *[=:] *)(?:"[^"\n]*"|'[^'\n]*'|[^\s&"']+))", R"(\1<hidden>)");
    add("(--" + secretName + R"( +)\S+)", R"(\1<hidden>)");
    add(R"(((?-i:\b[A-Z][A-Z\d_]*+)(?=\=)(?<=_KEY|_PASS|_PAT|_PWD|_STRING)=)\S+)", R"(\1<hidden>)");
    add(R"(\b(?-i:hf_|gh[opsu]_|github_pat_|glpat-|pypi-Ag|sk-|xox[abp]-|AKIA|eyJ)(?=[\w-]*[a-z0-9]{16})[\w.-]+)",
        "<hidden>");
    add(homeFolderPattern(identity.home), "~");
    // Hosts first, as they are often named after their users.
    add(wholeNamesPattern(identity.hosts, false), "<host>");
    add(wholeNamesPattern(identity.users, false), "<user>");

    // A user called deepspeed, or a host called cuda, is hidden only where a name is meant.
    const auto addWhere = [&](const QStringList& names, const QStringList& places,
                              const QString& replacement) {
        if (const QString pattern = wholeNamesPattern(names, true); !pattern.isEmpty()) {
            for (const QString& place : places)
                add(place.arg(pattern), replacement);
        }
    };
    addWhere(identity.hosts, {R"((?<=@|://|HOSTNAME=)%1)", R"((?<![\w./:-])%1(?=:\d{2}))"},
             "<host>");
    addWhere(
        identity.users,
        {"%1(?=@)", "(?<=USER=|LOGNAME=|USERNAME=)%1",
         R"((?<![\w.~/>])(?:-[IL])?/(?!(?:usr|opt|lib|etc|tmp)/)(?:[^/\s]+/){1,3}\K%1(?![\w.-]))"},
        "<user>");
}

QString Redactor::text(QString text) const
{
    text = withSafeAddresses(withoutCredentials(m_secrets.hiddenIn(text)));
    for (const auto& [pattern, replacement] : m_replacements)
        text.replace(pattern, replacement);
    return text;
}

QString Redactor::command(const QString& line) const
{
    static const QRegularExpression word(R"((?:\\'|[^\s'"]|'[^']*'|"[^"]*")+)");
    const bool isCmd = platform::isWindows() && !isPowerShell(m_shell);
    const auto withVariables = [&](const QRegularExpressionMatch& match) -> QString {
        QString typed = match.captured();
        const bool isQuoted = typed.startsWith('\'');
        const QString bare = isQuoted ? typed.mid(1).chopped(1) : typed;
        if (isCmd)
            return typed.replace(QRegularExpression(R"(^("?)~(?=[/\\]))"), R"(\1%USERPROFILE%)")
                .replace("<user>", "%USERNAME%");
        if (!bare.startsWith('~') && !bare.contains("<user>"))
            return typed;
        if (isPowerShell(m_shell))
            return '"' +
                   QString(bare)
                       .replace("''", "'")
                       .replace(QRegularExpression(R"(([`$"]))"), R"(`\1)")
                       .replace(QRegularExpression("^~"), "${HOME}")
                       .replace("<user>", "${env:USERNAME}") +
                   '"';
        // Within quotes, neither ~ nor a variable means anything.
        typed.replace(QRegularExpression("^'~/"), "~/'");
        return typed.replace("<user>", isQuoted ? R"('"$USER"')" : R"("$USER")");
    };
    return runnable(replaced(text(line), word, withVariables), m_shell);
}

QJsonValue Redactor::json(const QJsonValue& value) const
{
    static const QStringList fixed{"accelerator", "cause", "family",   "grant",  "name",
                                   "os",          "state", "severity", "verdict"};
    if (value.isString())
        return text(value.toString());
    if (value.isArray())
        return arrayOf(value.toArray(), [this](const QJsonValue& item) { return json(item); });
    if (!value.isObject())
        return value;
    QJsonObject object = value.toObject();
    for (const QString& key : object.keys()) {
        if (key == "command" && object[key].isString())
            object[key] = command(object.value(key).toString());
        else if (!fixed.contains(key))
            object[key] = json(object.value(key));
    }
    return object;
}

} // namespace opwright
