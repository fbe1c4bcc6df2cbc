#include "package_reader.h"
#include "core/base/json_values.h"
#include "packages.h"

namespace opwright {
namespace {

Phrase dataText(const QJsonValue& text)
{
    return {DataText{text.toString()}, {}};
}

std::optional<Cause> causeIn(const QJsonValue& key)
{
    return key.isString() ? std::optional(causeNamed(key.toString())) : std::nullopt;
}

Need needFrom(const QString& id, const QJsonValue& json)
{
    return {.id = id,
            .cause = causeIn(json["cause"]),
            .fromToolkit = json["fromToolkit"].toBool(),
            .obtainable = json["obtainable"].toBool(true),
            .linuxOnly = json["linuxOnly"].toBool(),
            .headers = stringsOf(json["headers"]),
            .torchsHeaders = stringsOf(json["torchsHeaders"]),
            .linkFlags = stringsOf(json["link"]),
            .symbol = json["symbol"].toString(),
            .wheelIncludeDir = json["wheelIncludeDir"].toString(),
            .loadedFromSystem = json["loadedFromSystem"].toBool(),
            .pythonPackage = json["pythonPackage"].toString(),
            .packageVersions = VersionRange::fromJson(json["versions"]),
            .variables = stringsOf(json["variables"]),
            .marker = json["marker"].toString(),
            .processorFeatures = stringsOf(json["processorFeatures"])};
}

Op opFrom(const QJsonValue& json)
{
    Op op{json["name"].toString(),
          dataText(json["purpose"]),
          json["variable"].toString(),
          json["module"].toString(),
          {versionOf(json["oldestGpu"].toString()), versionOf(json["gpusBefore"].toString())},
          dataText(json["seen"]),
          causeIn(json["notOnWindows"]),
          json["group"].toString(),
          json["seconds"].toInt()};
    for (const QJsonValue variant : json["variants"].toArray()) {
        op.variants << OpVariant{stringsOf(variant["on"]), VersionRange::fromJson(variant),
                                 stringsOf(variant["needs"]), stringsOf(variant["with"]),
                                 variant["toolkitIsOptional"].toBool()};
    }
    if (json["portable"].isObject())
        op.portable = VersionRange::fromJson(json["portable"]);
    return op;
}

void readCatalog(const QJsonValue& json, Package& package)
{
    package.ops = mapped(json["ops"].toArray(), opFrom);
    for (const QString& id : json["needs"].toObject().keys())
        package.needs[id] = needFrom(id, json["needs"][id]);
    for (const QJsonValue preset : json["presets"].toArray())
        package.presets << Preset{preset["name"].toString(), dataText(preset["title"]),
                                  stringsOf(preset["ops"]), preset["otherName"].toString()};
    for (const QJsonValue group : json["groups"].toArray())
        package.groups << OpGroup{group["name"].toString(), dataText(group["title"])};
}

Condition conditionOf(const QJsonValue& rule)
{
    const auto range = [&](const char* field) {
        return rule[field].isObject() ? std::optional(VersionRange::fromJson(rule[field]))
                                      : std::nullopt;
    };
    const QJsonValue without = rule["withoutToolkit"];
    return {range("releases"),
            range("torch"),
            range("python"),
            rule["accelerator"].toString(),
            rule["compiler"].toString(),
            rule["system"].toString(),
            without.isBool() ? std::optional(without.toBool()) : std::nullopt,
            range("cuda")};
}

Limit limitFrom(const QJsonValue& rule)
{
    return {conditionOf(rule),
            causeIn(rule["cause"]).value_or(Cause::PackageReleaseUnsuitable),
            dataText(rule["reason"]),
            stringsOf(rule["ops"]),
            VersionRange::fromJson(rule),
            VersionRange::fromJson(rule["toolkit"])};
}

Correction correctionFrom(const QJsonValue& rule)
{
    const auto editFrom = [](const QJsonValue& edit) {
        return SourceEdit{
            QRegularExpression(edit["files"].toString()),
            QRegularExpression(edit["find"].toString(), QRegularExpression::MultilineOption),
            edit["replace"].toString()};
    };
    return {.when = conditionOf(rule),
            .id = rule["id"].toString(),
            .reason = dataText(rule["reason"]),
            .ops = stringsOf(rule["ops"]),
            .compileFlags = stringsOf(rule["compile"]),
            .cudaFlags = stringsOf(rule["nvcc"]),
            .linkFlags = stringsOf(rule["link"]),
            .linkStubs = rule["linkStubs"].toBool(),
            .isolateArchLists = rule["isolateArchLists"].toBool(),
            .replacedFlags = pairsOf(rule["replace"]),
            .variables = pairsOf(rule["variables"]),
            .stockVariables = pairsOf(rule["stockVariables"]),
            .edits = mapped(rule["edits"].toArray(), editFrom),
            .addedFiles = pairsOf(rule["add"]),
            .sign = rule["cures"].isString()
                        ? std::optional(QRegularExpression(rule["cures"].toString()))
                        : std::nullopt};
}

SourceHints sourceHintsFrom(const QJsonValue& json)
{
    SourceHints hints{stringsOf(json["privateMacros"]),
                      QRegularExpression(stringsOf(json["clashing"]).join('|')),
                      QRegularExpression(stringsOf(json["headersLackGuards"]).join('|'))};
    for (const QString& file : json["slow"].toObject().keys())
        hints.slow[file] = json["slow"][file].toDouble();
    for (const QJsonValue split : json["split"].toArray()) {
        const auto templateFrom = [](const QJsonValue& each) {
            return SourceSplit::Template{each["name"].toString(), each["macro"].toString(),
                                         each["caller"].toString()};
        };
        hints.splits[split["file"].toString()] = {
            mapped(split["templates"].toArray(), templateFrom), split["instancesPerPart"].toInt(),
            split["secondsPerPart"].toDouble()};
    }
    hints.areKnown = true;
    return hints;
}

QJsonObject partOfDefault(const QString& part)
{
    return readJson(":/ops/deepspeed/" + part + ".json");
}

} // namespace

void readReleases(const QJsonValue& json, Package& package)
{
    package.proven = mapped(stringsOf(json["proven"]), versionOf);
    package.limits += mapped(json["limits"].toArray(), limitFrom);
    package.architectureLimits = mapped(json["oldArchitectures"].toArray(), limitFrom);
    for (const QJsonValue rule : json["requirements"].toArray()) {
        for (const QString& name : stringsOf(rule["names"]))
            package.requirements << PackageRequirement{{name + rule["versions"].toString()},
                                                       rule["build"].toBool(),
                                                       rule["run"].toBool(!rule["build"].toBool()),
                                                       true,
                                                       conditionOf(rule)};
    }
    package.imports.insert(pairsOf(json["imports"]));
    package.corrections += mapped(json["corrections"].toArray(), correctionFrom);
    // In the order of Trait.
    const QStringList traits{"addsPtx", "misreadsBlackwell", "misreadsArchitectureSuffix",
                             "needsNvccToImport", "findsWheelHeaders"};
    for (const QString& name : json["traits"].toObject().keys())
        package.traits[static_cast<Trait>(traits.indexOf(name))] =
            VersionRange::fromJson(json["traits"][name]);
}

Package packageOutline()
{
    const QJsonValue json = partOfDefault("package");
    const QMap<QString, QString> record = pairsOf(json["record"]);
    const QJsonValue variables = json["variables"];
    return {
        .name = json["name"].toString(),
        .title = json["title"].toString(),
        .record = {record["file"], record["version"], record["accelerator"], record["torch"],
                   record["torchCuda"], record["ops"], record["builtOp"]},
        .variables = {variables["prefix"].toString(), variables["accelerator"].toString(),
                      variables["localVersion"].toString(), pairsOf(variables["always"]),
                      pairsOf(variables["forFastEngine"])},
        .flags = {json["flags"]["areAlwaysGccs"].toBool(), pairsOf(json["flags"]["vectorMacros"])},
        .longestPath = json["longestPath"].toInt(),
        .longestInstalledPath = json["longestInstalledPath"].toInt(),
        .libaioFolder = json["libaioFolder"].toString()};
}

const Package& defaultPackage()
{
    static const Package package = [] {
        Package whole = packageOutline();
        whole.sources = sourceHintsFrom(partOfDefault("sources"));
        whole.configRules = partOfDefault("config-rules");
        readCatalog(partOfDefault("catalog"), whole);
        readReleases(partOfDefault("releases"), whole);
        return whole;
    }();
    return package;
}

} // namespace opwright
