#include "releases.h"

#include "core/common/files.h"

#include <QCoreApplication>
#include <QJsonArray>

namespace opwright {
namespace {

const QJsonObject& releaseData()
{
    static const QJsonObject data = readJson(":/ops/releases.json");
    return data;
}

QList<QJsonValue> matchingRules(const QString& section, const Combination& combination)
{
    QList<QJsonValue> matching;
    for (const QJsonValue rule : releaseData()[section].toArray()) {
        const auto within = [&](const char* field, const Version& version) {
            return rule[field].isUndefined() ||
                   (!version.isNull() && VersionRange::fromJson(rule[field]).contains(version));
        };
        if (within("releases", combination.release) && within("torch", combination.torch) &&
            within("python", combination.python) &&
            rule["accelerator"].toString(combination.accelerator) == combination.accelerator &&
            rule["compiler"].toString(combination.compiler) == combination.compiler &&
            rule["withoutToolkit"].toBool(combination.withoutToolkit) == combination.withoutToolkit)
            matching << rule;
    }
    return matching;
}

QList<SourceEdit> editsOf(const QJsonValue& rule)
{
    QList<SourceEdit> edits;
    for (const QJsonValue edit : rule["edits"].toArray()) {
        edits << SourceEdit{
            QRegularExpression(edit["files"].toString()),
            QRegularExpression(edit["find"].toString(), QRegularExpression::MultilineOption),
            edit["replace"].toString()};
    }
    return edits;
}

QMap<QString, QString> pairsOf(const QJsonValue& object)
{
    QMap<QString, QString> pairs;
    for (const QString& key : object.toObject().keys())
        pairs[key] = object[key].toString();
    return pairs;
}

QString reasonOf(const QJsonValue& rule)
{
    return QCoreApplication::translate("Releases", rule["reason"].toString().toUtf8());
}

} // namespace

QString Requirement::specifier() const
{
    QStringList bounds;
    if (!versions.from.isNull())
        bounds << ">=" + versions.from.toString();
    if (!versions.before.isNull())
        bounds << '<' + versions.before.toString();
    return name + bounds.join(',');
}

QStringList specifiersOf(const QList<Requirement>& requirements)
{
    QStringList specifiers;
    for (const Requirement& requirement : requirements)
        specifiers << requirement.specifier();
    return specifiers;
}

QList<Version> provenReleases()
{
    QList<Version> releases;
    for (const QString& text : stringsOf(releaseData()["proven"]))
        releases << versionOf(text);
    return releases;
}

QList<Limit> limitsFor(const Combination& combination)
{
    QList<Limit> limits;
    for (const QJsonValue& rule : matchingRules("limits", combination))
        limits << Limit{rule["cause"].toString(), reasonOf(rule)};
    return limits;
}

QStringList oldArchitectureCauses(const Combination& combination, const QString& op,
                                  const Version& oldest, const Version& toolkit)
{
    QStringList causes;
    for (const QJsonValue& rule : matchingRules("oldArchitectures", combination)) {
        if (stringsOf(rule["ops"]).contains(op) && VersionRange::fromJson(rule).contains(oldest) &&
            VersionRange::fromJson(rule["toolkit"]).contains(toolkit))
            causes << rule["cause"].toString();
    }
    return causes;
}

QList<Requirement> requirementsFor(const Combination& combination)
{
    QMap<QString, Requirement> byName; // A later rule overrides an earlier one.
    for (const QJsonValue& rule : matchingRules("requirements", combination)) {
        for (const QString& name : stringsOf(rule["names"]))
            byName[name] = {name, VersionRange::fromJson(rule["versions"]), rule["build"].toBool()};
    }
    return byName.values();
}

QList<Correction> correctionsFor(const Combination& combination, const QStringList& ops)
{
    QList<Correction> corrections;
    for (const QJsonValue& rule : matchingRules("corrections", combination)) {
        const Correction correction{.id = rule["id"].toString(),
                                    .reason = reasonOf(rule),
                                    .ops = stringsOf(rule["ops"]),
                                    .linkFlags = stringsOf(rule["link"]),
                                    .linkStubs = rule["linkStubs"].toBool(),
                                    .isolateArchLists = rule["isolateArchLists"].toBool(),
                                    .replacedFlags = pairsOf(rule["replace"]),
                                    .variables = pairsOf(rule["variables"]),
                                    .stockVariables = pairsOf(rule["stockVariables"]),
                                    .edits = editsOf(rule),
                                    .addedFiles = pairsOf(rule["add"])};
        if (correction.ops.isEmpty() || std::any_of(ops.begin(), ops.end(), [&](const QString& op) {
                return correction.covers(op);
            }))
            corrections << correction;
    }
    return corrections;
}

} // namespace opwright
