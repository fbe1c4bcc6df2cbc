#include "recipe_reader.h"

#include "core/base/json_values.h"
#include "core/base/lists.h"
#include "core/model/finding.h"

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

Op opFrom(const QJsonValue& json, const QJsonValue& recipe)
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
        op.variants << OpVariant{mapped(stringsOf(variant["on"]),
                                        [](const QString& name) {
                                            return acceleratorNamed(name).value_or(
                                                Accelerator::Other);
                                        }),
                                 VersionRange::fromJson(variant), stringsOf(variant["needs"]),
                                 stringsOf(variant["with"]), variant["toolkitIsOptional"].toBool()};
    }
    if (json["portable"].isObject())
        op.portable = VersionRange::fromJson(json["portable"]);
    op.files = json["files"].toString();
    op.size = json["size"].toInt();
    op.cores = std::max(1, json["cores"].toInt(op.cores));
    op.megabytes = json["megabytes"].toInt();
    if (op.isPart())
        op.standIn = stringsOf(json["standIn"].isArray() ? json["standIn"] : recipe["standIn"])
                         .join('\n')
                         .replace("{op}", op.name)
                         .replace("{size}", QString::number(op.size));
    return op;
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
            acceleratorNamed(rule["accelerator"].toString()),
            rule["compiler"].toString(),
            rule["system"].toString(),
            without.isBool() ? std::optional(without.toBool()) : std::nullopt,
            range("cuda"),
            range("gpus")};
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
            edit["replace"].toString(), edit["anywhere"].toBool()};
    };
    return {.when = conditionOf(rule),
            .id = rule["id"].toString(),
            .reason = dataText(rule["reason"]),
            .ops = stringsOf(rule["ops"]),
            .compileFlags = stringsOf(rule["compile"]),
            .cudaFlags = stringsOf(rule["nvcc"]),
            .linkFlags = stringsOf(rule["link"]),
            .folders = stringsOf(rule["folders"]),
            .linkStubs = rule["linkStubs"].toBool(),
            .isolateArchLists = rule["isolateArchLists"].toBool(),
            .replacedFlags = pairsOf(rule["replace"]),
            .variables = pairsOf(rule["variables"]),
            .stockVariables = pairsOf(rule["stockVariables"]),
            .edits = mapped(rule["edits"].toArray(), editFrom),
            .addedFiles = pairsOf(rule["add"]),
            .sign = rule["cures"].isString()
                        ? std::optional(QRegularExpression(rule["cures"].toString()))
                        : std::nullopt,
            .shareOfTime = rule["shareOfTime"].toDouble(1)};
}

void readCatalog(const QJsonValue& json, Catalog& catalog)
{
    for (const QJsonValue op : json["ops"].toArray())
        catalog.ops << opFrom(op, json);
    for (const QString& id : json["needs"].toObject().keys())
        catalog.needs[id] = needFrom(id, json["needs"][id]);
    for (const QJsonValue preset : json["presets"].toArray())
        catalog.presets << Preset{preset["name"].toString(), dataText(preset["title"]),
                                  stringsOf(preset["ops"]), preset["otherName"].toString(),
                                  dataText(preset["summary"])};
    for (const QJsonValue group : json["groups"].toArray())
        catalog.groups << OpGroup{group["name"].toString(), dataText(group["title"])};
    catalog.configRules = json[json["config"].isObject() ? "config" : "configRules"].toObject();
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
    for (const QJsonValue family : json["kernelFamilies"].toArray())
        hints.kernelFamilies << KernelFamily{QRegularExpression(family["files"].toString()),
                                             family["kernel"].toString(),
                                             family["caller"].toString(),
                                             family["shareOf"].toString(),
                                             family["shares"].toInt(),
                                             family["secondsPerCompile"].toDouble(),
                                             family["secondsPerFile"].toDouble()};
    hints.areKnown = json["clashing"].isArray();
    return hints;
}

void readBuildRules(const QJsonValue& json, BuildRules& build)
{
    const QJsonValue variables = json["variables"];
    build.variables.prefix = variables["prefix"].toString();
    build.variables.accelerator = variables["accelerator"].toString();
    build.variables.always.insert(pairsOf(variables["always"]));
    build.variables.forFastEngine.insert(pairsOf(variables["forFastEngine"]));
    for (const Accelerator each : {Accelerator::Cuda, Accelerator::Cpu})
        build.variables.byAccelerator[each].insert(pairsOf(variables[nameOf(each)]));
    build.flags = {json["flags"]["areAlwaysGccs"].toBool(), pairsOf(json["flags"]["vectorMacros"])};
    build.sources = sourceHintsFrom(json);
    build.corrections += mapped(json["corrections"].toArray(), correctionFrom);
    build.memoryPerJob = static_cast<qint64>(json["gibPerJob"].toDouble() * (1 << 30));
    build.scratchPerJob = json["scratchMibPerJob"].toInteger() << 20;
    build.shareOfAnotherArchitecture =
        json["shareOfAnotherArchitecture"].toDouble(build.shareOfAnotherArchitecture);
    build.longestPath = json["longestPath"].toInt();
    build.longestInstalledPath = json["longestInstalledPath"].toInt();
    build.libaioFolder = json["libaioFolder"].toString();
}

void readReleaseRules(const QJsonValue& json, ReleaseRules& releases)
{
    releases.proven = stringsOf(json["proven"]);
    releases.limits += mapped(json["limits"].toArray(), limitFrom);
    releases.architectureLimits += mapped(json["oldArchitectures"].toArray(), limitFrom);
    releases.option = json["releaseOption"].toString();
    // In the order of Trait.
    const QStringList traits{"addsPtx",           "misreadsBlackwell", "misreadsArchitectureSuffix",
                             "needsNvccToImport", "findsWheelHeaders", "tunesTriton"};
    for (const QString& name : json["traits"].toObject().keys())
        releases.traits[static_cast<Trait>(traits.indexOf(name))] =
            VersionRange::fromJson(json["traits"][name]);
}

} // namespace

void readRecipe(const QJsonValue& json, Recipe& recipe)
{
    recipe.title = json["title"].toString();
    if (json["summary"].isString())
        recipe.summary = dataText(json["summary"]);
    recipe.hooks = json["hooks"].toString(recipe.hooks);
    recipe.knowsSetup = json["knowsSetup"].toBool();
    if (const QMap<QString, QString> record = pairsOf(json["record"]); !record.isEmpty())
        recipe.record = {record["file"],   record["version"],   record["accelerator"],
                         record["torch"],  record["torchCuda"], record["ops"],
                         record["builtOp"]};
    readCatalog(json, recipe.catalog);
    readReleaseRules(json, recipe.releases);
    readBuildRules(json, recipe.build);
    recipe.modules = {{}, versionOf(json["oldestGpu"].toString()), json["seconds"].toInt()};
    for (const QString& name : json["modules"].toObject().keys())
        recipe.modules.names[acceleratorNamed(name).value_or(Accelerator::Other)] =
            stringsOf(json["modules"][name]);
    for (const QJsonValue rule : json["requirements"].toArray()) {
        const bool toBuild = rule["build"].toBool();
        for (const QString& name : stringsOf(rule["names"]))
            recipe.requirements << PackageRequirement{{name + rule["versions"].toString()},
                                                      toBuild,
                                                      rule["run"].toBool(!toBuild),
                                                      true,
                                                      conditionOf(rule)};
    }
    recipe.imports = pairsOf(json["imports"]);
    recipe.launcher = {json["launcher"]["program"].toString(),
                       json["launcher"]["module"].toString()};
    recipe.publishers = stringsOf(json["publishers"]);
    recipe.wheelPublishers = json["wheels"].toString();
}

} // namespace opwright
