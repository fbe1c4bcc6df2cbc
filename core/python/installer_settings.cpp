#include "installer_settings.h"

#include "core/base/text.h"
#include "core/formats/distributions.h"
#include "core/formats/document.h"

#include <QDir>
#include <QUrl>

namespace opwright {
namespace {

bool isOn(const QString& value)
{
    return QStringList{"1", "true", "yes", "on", "y", "t"}.contains(value, Qt::CaseInsensitive);
}

QStringList wordsOf(const QString& value)
{
    return value.simplified().split(' ', Qt::SkipEmptyParts);
}

QString located(const QString& pathOrAddress)
{
    return pathOrAddress.contains(":/") ? pathOrAddress : absolutePath(pathOrAddress);
}

QStringList sharedFolders(const Host& host)
{
    return platform::isWindows() ? QStringList{host.variable("PROGRAMDATA")}
                                 : host.variable("XDG_CONFIG_DIRS", "/etc/xdg").split(':');
}

QString usersFolder(const Host& host)
{
    return platform::isWindows() ? host.variable("APPDATA")
                                 : host.variable("XDG_CONFIG_HOME", host.home + "/.config");
}

/// Not by QSettings, which knows neither values of several lines nor the colon.
void addPipFile(const QString& file, QMap<QString, QMap<QString, QString>>& sections)
{
    static const QRegularExpression setting(R"(^([\w-]+)\s*[=:](.*))");
    QString section;
    QString name;
    for (const QString& line : readText(file).split('\n')) {
        const QString text = line.trimmed();
        if (text.isEmpty() || text.startsWith('#') || text.startsWith(';'))
            continue;
        if (line.front().isSpace() && !name.isEmpty()) {
            sections[section][name] += ' ' + text;
        } else if (text.startsWith('[')) {
            section = text.mid(1).section(']', 0, 0);
            name.clear();
        } else if (const auto match = setting.match(text); match.hasMatch()) {
            name = match.captured(1).toLower().replace('_', '-');
            sections[section][name] = match.captured(2).trimmed();
        }
    }
}

QMap<QString, QString> pipSettings(const Host& host, const QString& prefix)
{
    QMap<QString, QMap<QString, QString>> sections;
    for (const QString& file : pipSettingsFiles(host, prefix))
        addPipFile(file, sections);
    for (const QString& name : host.variables.keys().filter(QRegularExpression("^PIP_")))
        sections["variables"][name.mid(4).toLower().replace('_', '-')] = host.variable(name);
    QMap<QString, QString> settings;
    for (const char* section : {"global", "install", "variables"}) {
        sections[section].removeIf([](const auto& each) { return each.value().isEmpty(); });
        settings.insert(sections[section]);
    }
    return settings;
}

/// The file's values go before those of earlier files.
void addUvFile(const QString& file, QMap<QString, QStringList>& settings)
{
    // uv itself names what is wrong with a file that cannot be read.
    const QVariant whole = parseToml(readText(file).toUtf8()).root;
    const QVariant top = file.endsWith("pyproject.toml") ? valueAt(whole, {"tool", "uv"}) : whole;
    const auto placeOf = [&](const QString& text) {
        return text.contains(":/") ? text : QDir(parentOf(file)).filePath(text);
    };
    for (const QVariantMap& table : {top.toMap(), valueAt(top, {"pip"}).toMap()}) {
        QMap<QString, QStringList> own;
        for (const QVariantMap& index : mapped(itemsOf(table["index"]), &QVariant::toMap)) {
            const QString name = index["name"].toString();
            const QString place = placeOf(index["url"].toString());
            if (index["format"] == "flat")
                own["UV_FIND_LINKS"] << place;
            else if (index["explicit"] != "true")
                own[index["default"] == "true" ? "UV_DEFAULT_INDEX" : "UV_INDEX"]
                    << (name.isEmpty() ? name : name + '=') + place;
        }
        own["UV_DEFAULT_INDEX"] += mapped(table["index-url"].toStringList(), placeOf);
        own["UV_INDEX"] += mapped(table["extra-index-url"].toStringList(), placeOf);
        own["UV_FIND_LINKS"] += mapped(table["find-links"].toStringList(), placeOf);
        own["UV_INSECURE_HOST"] = table["allow-insecure-host"].toStringList();
        own["UV_INDEX_STRATEGY"] = table["index-strategy"].toStringList();
        own["UV_BREAK_SYSTEM_PACKAGES"] = table["break-system-packages"].toStringList();
        for (const auto& [name, values] : own.asKeyValueRange())
            settings[name] = values + settings[name];
    }
}

/// uv's "name=address" without the name, and with the login that its variables have for that name.
QString addressOfIndex(const QString& index, const Host& host)
{
    const QString name = captured(index, R"(^([\w.-]+)=)");
    const QString address = located(index.mid(name.isEmpty() ? 0 : name.size() + 1));
    const QString key = name.toUpper().replace(QRegularExpression("[.-]"), "_");
    const auto part = [&](const char* ending) {
        return QString(QUrl::toPercentEncoding(host.variable(
            "UV_INDEX_" + key + ending, host.variable("POETRY_HTTP_BASIC_" + key + ending))));
    };
    const QString login = part("_USERNAME") + ':' + part("_PASSWORD") + '@';
    const qsizetype start = address.indexOf("://");
    if (start < 0)
        return QUrl::fromLocalFile(address).toString(QUrl::FullyEncoded);
    return login == ":@" ? address : QString(address).insert(start + 3, login);
}

} // namespace

QStringList pipSettingsFiles(const Host& host, const QString& prefix)
{
    const QString chosen = host.variable("PIP_CONFIG_FILE");
    if (chosen == "/dev/null" || chosen == "nul")
        return {};
    const QString name = platform::isWindows() ? "/pip.ini" : "/pip.conf";
    QStringList files = mapped(sharedFolders(host), [&](const QString& folder) -> QString {
        return folder + "/pip" + name;
    });
    files << "/etc" + name;
    if (!pathExists(chosen))
        files << host.home + (platform::isWindows() ? "/pip" : "/.pip") + name
              << usersFolder(host) + "/pip" + name;
    return files << prefix + name << chosen;
}

QStringList uvSettingsFiles(const Host& host, const QString& prefix)
{
    if (const QString chosen = host.variable("UV_CONFIG_FILE"); !chosen.isEmpty())
        return {absolutePath(chosen)};
    if (isOn(host.variable("UV_NO_CONFIG")))
        return {};
    const QStringList folders = QStringList{"/etc"} + sharedFolders(host) << usersFolder(host);
    QStringList files =
        mapped(folders, [](const QString& folder) -> QString { return folder + "/uv/uv.toml"; });
    // The project that the environment is in, or else the one that the user is in.
    for (const QString& start : {prefix, QDir::currentPath()}) {
        for (QDir folder(nearestExisting(start)); !folder.isRoot();
             folder.setPath(parentOf(folder.path()))) {
            if (folder.exists("uv.toml"))
                return files << folder.filePath("uv.toml");
            if (readText(folder.filePath("pyproject.toml")).contains("[tool.uv"))
                return files << folder.filePath("pyproject.toml");
        }
    }
    return files;
}

bool isSameIndex(const QString& first, const QString& second)
{
    const auto bare = [](const QString& index) {
        static const QRegularExpression padding(R"(^[\w.-]+=|/+$)");
        return withoutLogin(index).remove(padding);
    };
    return bare(first) == bare(second);
}

InstallerSettings::InstallerSettings(const Environment& environment, const Context& context,
                                     const Indexes& ofProject)
    : m_pip(pipSettings(context, environment.prefix)), m_variables(context.cleanVariables())
{
    readUvSettings(environment.prefix, context);
    shareIndexes(environment.installer.isFromUv, context);
    preferIndexesOf(ofProject, context);
    for (const char* name :
         {"PIP_NO_DEPS", "PIP_NO_DEPENDENCIES", "PIP_REQUIRE_HASHES", "PIP_UPGRADE",
          "PIP_FORCE_REINSTALL", "PIP_IGNORE_INSTALLED", "PIP_REQUIRE_VIRTUALENV"})
        m_variables.insert(name, "0");
    if (overridesExternalManagement())
        m_variables.insert({{"PIP_BREAK_SYSTEM_PACKAGES", "1"}, {"UV_BREAK_SYSTEM_PACKAGES", "1"}});
    // A pip that may not ask questions does not look in a keyring either. Its input is closed.
    if (environment.packages.contains("keyring") || !context.findProgram("keyring").isEmpty())
        m_variables.remove("PIP_NO_INPUT");
}

void InstallerSettings::readUvSettings(const QString& prefix, const Host& host)
{
    for (const QString& file : uvSettingsFiles(host, prefix))
        addUvFile(file, m_uv);
    for (const auto& [name, older] : {std::pair("UV_DEFAULT_INDEX", "UV_INDEX_URL"),
                                      {"UV_INDEX", "UV_EXTRA_INDEX_URL"},
                                      {"UV_INSECURE_HOST", ""},
                                      {"UV_CONSTRAINT", ""},
                                      {"UV_INDEX_STRATEGY", ""},
                                      {"UV_BREAK_SYSTEM_PACKAGES", ""}})
        m_uv[name] = wordsOf(host.variable(name)) + wordsOf(host.variable(older)) + m_uv[name];
    m_uv["UV_FIND_LINKS"] =
        mapped(host.variable("UV_FIND_LINKS").split(',', Qt::SkipEmptyParts), located) +
        m_uv["UV_FIND_LINKS"];
    m_uv["UV_DEFAULT_INDEX"] = m_uv["UV_DEFAULT_INDEX"].mid(0, 1);
}

void InstallerSettings::shareIndexes(bool uvOwns, const Host& host)
{
    const auto ofPip = [&](const char* name) {
        return mapped(wordsOf(m_pip.value(name)), located);
    };
    const auto give = [&](const char* name, const QStringList& values, char separator = ' ') {
        if (!values.isEmpty())
            m_variables.insert(name, values.join(separator));
    };
    const bool pipHasOwn =
        !(ofPip("index-url") + ofPip("extra-index-url") + ofPip("find-links")).isEmpty();
    const bool uvHasOwn =
        !(m_uv["UV_DEFAULT_INDEX"] + m_uv["UV_INDEX"] + m_uv["UV_FIND_LINKS"]).isEmpty();
    // Both tools run in another folder than the user's.
    if (host.variables.contains("PIP_FIND_LINKS"))
        give("PIP_FIND_LINKS", ofPip("find-links"));
    if (uvHasOwn && (uvOwns || !pipHasOwn)) {
        const auto forPip = [&](const QString& index) { return addressOfIndex(index, host); };
        // uv asks the others before the default one.
        QStringList indexes = mapped(m_uv["UV_INDEX"] + m_uv["UV_DEFAULT_INDEX"], forPip);
        if (m_uv["UV_DEFAULT_INDEX"].isEmpty())
            indexes << m_pip.value("index-url", pypiAddress);
        m_firstIndexWins = !m_uv["UV_INDEX_STRATEGY"].value(0).startsWith("unsafe");
        give("PIP_INDEX_URL", indexes.mid(0, 1));
        // pip takes an empty value for none, and would go on to its files.
        give("PIP_EXTRA_INDEX_URL", indexes.size() > 1 ? indexes.mid(1) : QStringList{" "});
        give("PIP_FIND_LINKS", m_uv["UV_FIND_LINKS"]);
        give("PIP_TRUSTED_HOST", wordsOf(m_pip.value("trusted-host")) + m_uv["UV_INSECURE_HOST"]);
    } else if (pipHasOwn && !(uvOwns && uvHasOwn)) {
        m_uv["UV_DEFAULT_INDEX"] = ofPip("index-url") + m_uv["UV_DEFAULT_INDEX"];
        m_uv["UV_INDEX"] = ofPip("extra-index-url") + m_uv["UV_INDEX"];
        m_uv["UV_FIND_LINKS"] = ofPip("find-links") + m_uv["UV_FIND_LINKS"];
        m_uv["UV_INSECURE_HOST"] += wordsOf(m_pip.value("trusted-host"));
    }
    give("UV_DEFAULT_INDEX", m_uv["UV_DEFAULT_INDEX"].mid(0, 1));
    give("UV_INDEX", m_uv["UV_INDEX"]);
    give("UV_FIND_LINKS", m_uv["UV_FIND_LINKS"], ',');
    give("UV_INSECURE_HOST", m_uv["UV_INSECURE_HOST"]);
}

QStringList InstallerSettings::inEffect(const QString& name) const
{
    const QString variable = m_variables.value("PIP_" + name.toUpper().replace('-', '_'));
    const QStringList words = wordsOf(variable.isEmpty() ? m_pip.value(name) : variable);
    return words.isEmpty() && name == "index-url" ? QStringList{pypiAddress} : words;
}

void InstallerSettings::preferIndexesOf(const Indexes& project, const Host& host)
{
    if (project.usesNone)
        m_variables.insert({{"PIP_NO_INDEX", "1"}, {"UV_NO_INDEX", "1"}});
    if ((project.main + project.extra + project.links).isEmpty())
        return;
    const QStringList own = inEffect("index-url") + inEffect("extra-index-url");
    const QStringList known =
        own + wordsOf(m_pip.value("index-url") + ' ' + m_pip.value("extra-index-url"));
    const auto expanded = [&](const QString& text) {
        static const QRegularExpression variable(R"(\$\{([A-Z\d_]+)\})");
        return replaced(text, variable, [&](const auto& match) {
            return host.variable(match.captured(1), match.captured());
        });
    };
    const auto addressOf = [&](const QString& index) {
        // A lock file has no logins, and the user's own settings may.
        const QString address = addressOfIndex(expanded(index), host);
        const auto isIt = [&](const QString& each) {
            return each.contains('@') && isSameIndex(each, address);
        };
        return address.contains('@') ? address : filtered(known, isIt).value(0, address);
    };
    const QStringList indexes = (project.main.isEmpty() ? own : mapped(project.main, addressOf)) +
                                mapped(project.extra, addressOf);
    QStringList links = mapped(project.links, [&](const QString& link) {
        return link.contains(' ') ? addressOf(link) : expanded(link);
    });
    if (!project.areExclusive)
        links = inEffect("find-links") + links;
    m_firstIndexWins = project.firstWins || (m_firstIndexWins && project.main.isEmpty());
    // uv asks its default index last.
    m_variables.insert({{"PIP_INDEX_URL", indexes.first()},
                        {"PIP_EXTRA_INDEX_URL", indexes.mid(1).join(' ') + ' '},
                        {"PIP_FIND_LINKS", links.join(' ') + ' '},
                        {"UV_INDEX", indexes.first(indexes.size() - 1).join(' ')},
                        {"UV_DEFAULT_INDEX", indexes.last()},
                        {"UV_FIND_LINKS", links.join(',')}});
    for (const char* name : {"UV_INDEX", "UV_FIND_LINKS", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL"}) {
        if (m_variables.value(name).isEmpty() || QString(name).endsWith("_URL"))
            m_variables.remove(name);
    }
}

bool InstallerSettings::usesNoIndex() const
{
    return isOn(inEffect("no-index").value(0));
}

bool InstallerSettings::refusesWheelsOf(const QString& package) const
{
    const QStringList names = inEffect("no-binary").join(',').split(',');
    return names.contains(":all:") || mapped(names, normalisedName).contains(package);
}

QStringList InstallerSettings::places() const
{
    QStringList all = inEffect("find-links");
    if (!usesNoIndex())
        all = inEffect("index-url") + inEffect("extra-index-url") + all;
    all = mapped(all, [](const QString& place) { return withoutCredentials(withoutLogin(place)); });
    return distinct(all);
}

QStringList InstallerSettings::constraintFiles() const
{
    return mapped(wordsOf(m_pip.value("constraint")) + m_uv["UV_CONSTRAINT"], located);
}

QList<Demand> InstallerSettings::constraints() const
{
    return concatenated(constraintFiles(),
                        [](const QString& file) { return demandsIn(readText(file), file); });
}

bool InstallerSettings::overridesExternalManagement() const
{
    return isOn(m_pip.value("break-system-packages")) ||
           isOn(m_uv["UV_BREAK_SYSTEM_PACKAGES"].value(0));
}

QStringList InstallerSettings::diversions() const
{
    return filtered(QStringList{"target", "root", "prefix"},
                    [&](const QString& name) { return m_pip.contains(name); }) +
           filtered(QStringList{"no-deps", "require-hashes"},
                    [&](const QString& name) { return isOn(m_pip.value(name)); });
}

} // namespace opwright
