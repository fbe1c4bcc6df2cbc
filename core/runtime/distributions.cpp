#include "distributions.h"

#include "core/base/files.h"
#include "core/base/text.h"

namespace opwright {

QMultiMap<QString, QString> distributionsIn(const QString& folder)
{
    static const QRegularExpression entry(
        R"(/([^/]+?)(?:-\d[^/]*)?\.(?:dist-info|egg-info|egg-link|egg)$)");
    QMultiMap<QString, QString> found;
    for (const QString& path : entriesOf(folder)) {
        if (const auto match = entry.match(path); match.hasMatch())
            found.insert(normalisedName(match.captured(1)), path);
    }
    return found;
}

QStringList recordFingerprints(const QString& folder, const QStringList& names)
{
    const QMultiMap<QString, QString> present = distributionsIn(folder);
    QStringList fingerprints;
    for (const QString& name : names) {
        for (const QString& metadata : present.values(name)) {
            if (const QByteArray record = readFile(metadata + "/RECORD"); !record.isEmpty())
                fingerprints << sha256(record);
        }
    }
    return fingerprints;
}

QString packagesFingerprint(const QString& folder)
{
    return hashOf(
        mapped(distributionsIn(folder), [](const QString& path) { return path.section('/', -1); }));
}

QStringList releasesAmong(const QStringList& paths)
{
    static const QRegularExpression metadata(
        R"(([^/]+?)(?:-(\d[^/-]*)[^/]*)?\.(?:dist-info|egg-info|egg-link|egg)(?:/|$))");
    QStringList releases;
    for (const QString& path : paths) {
        // Not those that a package carries inside itself.
        const auto match = metadata.match(path);
        if (match.hasMatch() && (match.capturedStart() == 0 || path.startsWith("../")))
            releases << (normalisedName(match.captured(1)) + ' ' + match.captured(2)).trimmed();
    }
    releases.removeDuplicates();
    return releases;
}

QList<Demand> demandsIn(const QString& text, const QString& by)
{
    static const QRegularExpression line(
        R"(^[ \t]*([A-Za-z\d][\w.-]*+)[ \t]*(?:\[[^\]\n]*\])?[ \t(]*+((?:[<>=!~][^;#\\\n)]*?)?)[ \t\r)]*(?:#.*|\\\r?|--hash.*)?$)",
        QRegularExpression::MultilineOption);
    QList<Demand> demands;
    for (const auto& match : line.globalMatch(text))
        demands << Demand{by, normalisedName(match.captured(1)), match.captured(2).remove(' ')};
    return demands;
}

QList<Demand> demandsInMetadata(const QString& file, const QString& by)
{
    return demandsIn(allCaptured(readText(file), "^Requires-Dist:(.*)").join('\n'), by);
}

QString addressIn(const QJsonValue& directUrl)
{
    QString address = directUrl["url"].toString();
    if (const QJsonValue vcs = directUrl["vcs_info"]; vcs.isObject())
        address = vcs["vcs"].toString() + '+' + address + '@' + vcs["commit_id"].toString();
    const QString folder = directUrl["subdirectory"].toString();
    return folder.isEmpty() ? address : address + "#subdirectory=" + folder;
}

QStringList pathsInRecord(const QString& record)
{
    return allCaptured(record, R"re(^(?|"((?:[^"\n]|"")+)"|([^,\n]+)),)re")
        .replaceInStrings("\"\"", "\"");
}

bool isPartOfInstall(const QString& path, const QStringList& folders, const QString& package)
{
    return std::ranges::any_of(folders, [&](const QString& folder) {
        const QString top =
            path.startsWith(folder + '/') ? path.mid(folder.size()).section('/', 1, 1) : QString();
        return top.section('-', 0, 0) == package || top == ".opwright" || top == "__pycache__";
    });
}

QStringList entriesBeside(const QString& package, const QStringList& folders)
{
    return filtered(concatenated(folders, [](const QString& folder) { return entriesOf(folder); }),
                    [&](const QString& path) { return !isPartOfInstall(path, folders, package); });
}

} // namespace opwright
