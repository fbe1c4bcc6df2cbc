#include "secrets.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/formats/tables.h"
#include "core/python/installer_settings.h"
#include "given_secrets.h"

#include <QDir>
#include <QUrl>

namespace opwright {
namespace {

constexpr QLatin1StringView hiddenMark("<hidden>");
// Shorter values occur by chance, and are hidden only beside their names or inside an address.
constexpr qsizetype shortestSecret = 4;
constexpr qsizetype shortestSuspect = 8;

struct Address {
    QString scheme;
    QString login;
    QString host;
    QString path;
    QString query;

    bool isPublic() const
    {
        static const QRegularExpression sites(
            R"((^|\.)()" +
            stringsOf(readJson(":/resources/public-sites.json").value("hosts"))
                .replaceInStrings(".", "\\.")
                .join('|') +
            ")$");
        return host.contains(sites) && !host.startsWith("pypi.ngc.");
    }

    /// The part of the path that only names a package or a file.
    QString tail() const
    {
        return captured(path,
                        R"(((?:/simple(?:/[^/]*)?|/[^/]+\.(?:whl|tar\.gz|conda|metadata))?/?)$)");
    }

    QString privatePath() const { return isPublic() ? QString() : path.chopped(tail().size()); }
};

/// Not by QUrl, which refuses or misreads a password that has "/", "#" or "?" in it.
Address addressOf(const QString& text)
{
    static const QRegularExpression parts(
        R"(^([^:]+)://(?:(?!github\.com/)(.*)@)?([^/?#]*)([^?#]*)(.*))");
    const auto match = parts.match(text);
    return {match.captured(1), match.captured(2), match.captured(3), match.captured(4),
            match.captured(5)};
}

bool isSecretName(const QString& name)
{
    static const QRegularExpression secret(secretNamePattern() + "(?![a-z])",
                                           QRegularExpression::CaseInsensitiveOption);
    return name.contains(secret);
}

bool steersBuilds(const QString& name)
{
    static const QRegularExpression names(
        "^(_|HOME|(OLD)?PWD|SHELL|TERM|LANG(UAGE)?|USER(NAME)?|LOGNAME|HOSTNAME|CC|CXX|MAX_JOBS|"
        "CONDA_DEFAULT_ENV|VIRTUAL_ENV.*|.*(PATH|_HOME|DIR|_ROOT|_PREFIX|FLAGS|_VERSION)|"
        "(LC|CUDA|NCCL|TORCH|OMP|OPWRIGHT)_.*)$");
    static const QStringList prefixes = mapped(recipeFolders(), [](const QString& folder) {
        return readJson(folder + "/package.json").value("variables")["prefix"].toString();
    });
    return name.contains(names) || prefixes.contains(name.section('_', 0, 0) + '_');
}

bool isPlainValue(const QString& value)
{
    static const QRegularExpression plain(R"((?i)^([\d.]{1,7}|true|false|yes|no|on|off|none)$)");
    const QString path = value.section(QDir::listSeparator(), 0, 0);
    return value.contains(plain) || (QDir::isAbsolutePath(path) && pathExists(path)) ||
           isProductWord(value);
}

QStringList settingsFiles(const Host& host, const QString& prefix)
{
    const QString home = host.home;
    QStringList files = pipSettingsFiles(host, prefix) + uvSettingsFiles(host, prefix);
    files << home + "/.condarc" << home + "/.mambarc" << home + "/.netrc"
          << host.variable("CONDARC") << host.variable("NETRC");
    // The files that this shell's variables switch off count too, as a log may come from another.
    Host plain = host;
    for (const char* name : {"PIP_CONFIG_FILE", "UV_CONFIG_FILE", "UV_NO_CONFIG"})
        plain.variables.remove(name);
    files += pipSettingsFiles(plain, prefix) + uvSettingsFiles(plain, prefix);
    if (!prefix.isEmpty())
        files << prefix + "/.condarc";
    return distinctPaths(files);
}

} // namespace

QString secretNamePattern()
{
    return "(?:key|token|secret|pass(?:word|wd|phrase)?|credentials?|cookie|signature|"
           "connection_?string|_(?:pat|pwd|auth|dsn|webhook))";
}

bool isProductWord(const QString& word)
{
    static const QString ownText = [] {
        QByteArray text = readFile(":/resources/fixes.json");
        for (const QString& folder : entriesOf(":/ops"))
            text += readFile(folder + "/catalog.json");
        for (const QString& file : entriesOf(":/resources/causes"))
            text += readFile(file);
        return QString::fromUtf8(text).toLower();
    }();
    const QString lower = word.toLower();
    return ownText.contains(lower) &&
           ownText.contains(QRegularExpression("(?<![a-z0-9])" + QRegularExpression::escape(lower) +
                                               "(?![a-z0-9])"));
}

Secrets Secrets::known(const Context& context, const QString& prefix)
{
    Secrets secrets;

    for (const QString& name : context.variables.keys())
        secrets.addVariable(name, context.variable(name));
    for (const BuildSettings& given : allKeptSecrets(context)) {
        for (const auto& [name, value] : given.asKeyValueRange())
            secrets.addVariable(name, value);
    }
    for (const QString& file : settingsFiles(context, prefix))
        secrets.addFrom(readText(file));
    return secrets;
}

bool Secrets::hasSecret(const QString& name, const QString& value)
{
    static const QRegularExpression setting(R"((?i))" + secretNamePattern() + R"(=[^\s]{4})");
    return (isSecretName(name) && value.size() >= shortestSecret && !isPlainValue(value)) ||
           value.contains(setting);
}

void Secrets::addVariable(const QString& name, const QString& value)
{
    addFrom(value);
    const bool isSecret = isSecretName(name);
    if (value.isEmpty() ||
        (!isSecret && (steersBuilds(name) || value.contains("://") || isPlainValue(value))))
        return;
    m_variables[name] = value;
    if (!isSecret)
        return;
    // A log shows a key of several lines one line at a time.
    for (const QString& line : value.split('\n'))
        addValue(line.trimmed());
}

void Secrets::addFrom(const QString& text)
{
    // Up to a space, as a password may hold the quotes and brackets that end an address in a log.
    static const QRegularExpression addresses(R"([a-zA-Z][\w+.-]*://(?:\S*@)?[^\s"',]*)");
    static const QRegularExpression delimiters("[:/?#@]");
    for (const auto& match : addresses.globalMatch(text)) {
        const Address address = addressOf(match.captured());
        const bool hasPassword = address.login.contains(':');
        const QString password = hasPassword ? address.login.section(':', 1) : address.login;
        addValue(password);
        // A tool that misreads the address prints the pieces that it took for a port or a path.
        for (const QString& piece : password.split(delimiters))
            addValue(piece);
        // Some hosts take the token as the user's name.
        if (const QString user = address.login.section(':', 0, 0);
            user.size() >= 2 * shortestSuspect)
            addValue(user);
        if (address.scheme != "file")
            addValue(address.privatePath().mid(1));
        for (const QString& part : address.privatePath().split('/')) {
            if (part.size() >= 2 * shortestSuspect)
                addValue(part);
        }
    }
    static const QRegularExpression setting(R"((?i))" + secretNamePattern() +
                                            R"((?: *= *| +(?<=password ))["']?([^\s;|&"']+))");
    for (const auto& match : setting.globalMatch(text))
        addValue(match.captured(1));
}

void Secrets::distrustVariables(const QString& facts)
{
    for (const QString& value : std::as_const(m_variables)) {
        if (value.size() >= shortestSuspect && !facts.contains(value))
            addValue(value);
    }
}

void Secrets::addValue(const QString& value)
{
    if (value.size() < shortestSecret || isPlainValue(value))
        return;
    // As it is, as an address has it, and as Python and JSON quote it.
    const QString escaped = QString(value).replace('\\', "\\\\");
    m_values << value << QUrl::fromPercentEncoding(value.toUtf8()) << QUrl::toPercentEncoding(value)
             << QString(escaped).replace('\'', "\\'") << QString(escaped).replace('"', "\\\"");
    m_values.removeDuplicates();
    std::ranges::stable_sort(m_values, std::greater(), &QString::size);
}

QString Secrets::hiddenIn(const QString& text) const
{
    static const QRegularExpression assignment(R"((?<!\w)([A-Za-z_]\w*+)["']? *[=:,] *b?["']?)");
    QString result;
    qsizetype copied = 0;
    for (const auto& match : assignment.globalMatch(text)) {
        const QString value = m_variables.value(match.captured(1));
        const qsizetype start = match.capturedEnd();
        if (!value.isEmpty() && start >= copied && QStringView(text).mid(start).startsWith(value)) {
            result += text.mid(copied, start - copied) + hiddenMark;
            copied = start + value.size();
        }
    }
    result += text.mid(copied);
    for (const QString& value : m_values)
        result.replace(value, hiddenMark);
    return result;
}

QString withSafeAddresses(const QString& text)
{
    static const QRegularExpression pattern(
        R"((?<![\w+.-])[a-zA-Z][\w+.-]*://(?:<hidden>|[^\s"'<>])*(?<![.,;:)\]]))");
    return replaced(text, pattern, [](const QRegularExpressionMatch& match) {
        const Address address = addressOf(match.captured());
        const bool hidesQuery = !address.query.isEmpty() && !address.isPublic();
        return address.scheme + "://" + (address.login.isEmpty() ? QString() : hiddenMark + '@') +
               address.host +
               (address.privatePath().isEmpty() ? address.path
                                                : '/' + hiddenMark + address.tail()) +
               (hidesQuery ? address.query.front() + hiddenMark : address.query);
    });
}

} // namespace opwright
