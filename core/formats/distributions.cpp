#include "distributions.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "dependencies.h"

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
    return hashOf(mapped(distributionsIn(folder), fileNameOf));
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
    return distinct(releases);
}

QList<Demand> demandsIn(const QString& text, const QString& by)
{
    QList<Demand> demands;
    for (const RequirementLine& line : requirementLinesOf(text)) {
        if (const Requirement each(line.text); !each.name.isEmpty() && each.marker.isEmpty())
            demands << Demand{by, each.name, each.specifier};
    }
    return demands;
}

QStringList requirementsInMetadata(const QString& text)
{
    return allCaptured(text, "^Requires-Dist:(.*)");
}

QList<Demand> demandsInMetadata(const QString& file, const QString& by)
{
    return demandsIn(requirementsInMetadata(readText(file)).join('\n'), by);
}

QString addressIn(const QJsonValue& directUrl)
{
    QString address = directUrl["url"].toString();
    if (const QJsonValue vcs = directUrl["vcs_info"]; vcs.isObject())
        address = vcs["vcs"].toString() + '+' + address + '@' + vcs["commit_id"].toString();
    const QString folder = directUrl["subdirectory"].toString();
    return folder.isEmpty() ? address : address + "#subdirectory=" + folder;
}

QMap<QString, QString> filesInPlaceOf(const QString& metadata)
{
    return pairsOf(readJson(metadata + "/opwright-editable.json").value("files"));
}

QString recordedHashOf(const QString& path)
{
    return QByteArray::fromHex(sha256OfFile(path).toUtf8())
        .toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

QStringList pathsInRecord(const QString& record)
{
    return allCaptured(record, R"re(^(?|"((?:[^"\n]|"")+)"|([^,\n]+)),)re")
        .replaceInStrings("\"\"", "\"");
}

QStringList entriesBeside(const QStringList& packages, const QStringList& folders)
{
    QStringList entries;
    for (const QString& folder : folders) {
        QSet<QString> own{".opwright", "__pycache__"};
        const QMultiMap<QString, QString> present = distributionsIn(folder);
        for (const QString& metadata :
             concatenated(packages, [&](const QString& name) { return present.values(name); })) {
            for (const QString& path : pathsInRecord(readFile(metadata + "/RECORD")))
                own << path.section('/', 0, 0);
        }
        entries += filtered(entriesOf(folder), [&](const QString& path) {
            return !own.contains(path.section('/', -1));
        });
    }
    return entries;
}

} // namespace opwright
