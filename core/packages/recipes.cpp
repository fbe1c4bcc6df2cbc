#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/model/choices.h"
#include "core/model/failure.h"
#include "core/runtime/dependencies.h"
#include "core/runtime/relaxed_json.h"
#include "package_reader.h"
#include "packages.h"

#include <QFileInfo>

namespace opwright {
namespace {

const QJsonObject& generalRules()
{
    static const QJsonObject rules = readJson(":/ops/general/rules.json");
    return rules;
}

/// The first field that is unknown or of the wrong kind; empty if there is none.
QString faultyField(const QJsonObject& recipe)
{
    const QMap<QString, QJsonValue::Type> kinds{
        {"about", QJsonValue::String},       {"proven", QJsonValue::Array},
        {"modules", QJsonValue::Object},     {"variables", QJsonValue::Object},
        {"oldestGpu", QJsonValue::String},   {"gibPerJob", QJsonValue::Double},
        {"seconds", QJsonValue::Double},     {"slow", QJsonValue::Object},
        {"wheels", QJsonValue::String},      {"limits", QJsonValue::Array},
        {"requirements", QJsonValue::Array}, {"corrections", QJsonValue::Array}};
    for (const QString& key : recipe.keys()) {
        if (kinds.value(key, QJsonValue::Undefined) != recipe[key].type())
            return key;
    }
    for (const QString& key :
         recipe["variables"].toObject().keys() + recipe["modules"].toObject().keys()) {
        if (!QStringList{"always", "cuda", "cpu"}.contains(key))
            return key;
    }
    Package read;
    if (failureOf([&] { readReleases(recipe, read); }))
        return "limits";
    const auto isFaulty = [](const Correction& correction) {
        return (correction.sign && !correction.sign->isValid()) ||
               !correction.addedFiles.keys().filter("..").isEmpty() ||
               std::ranges::any_of(correction.edits, [](const SourceEdit& edit) {
                   return !edit.files.isValid() || !edit.find.isValid() ||
                          edit.find.pattern().isEmpty();
               });
    };
    return std::ranges::any_of(read.corrections, isFaulty) ? "corrections" : "";
}

QJsonObject recipeFor(const PackageSource& source, const Host& host)
{
    const QString users = host.dataPath("recipes/" + source.name + ".json");
    const bool isUsers = QFileInfo::exists(users);
    if (!isUsers && source.recipe.isEmpty())
        return readJson(":/ops/recipes/" + source.name + ".json");
    const RelaxedJson json = parseRelaxedJson(isUsers ? readText(users) : source.recipe);
    const auto path = fact::path(isUsers ? users : source.spec + "/opwright-recipe.json");
    if (!json.problem.isEmpty())
        throw badInput(Cause::RecipeUnreadable,
                       path + fact::detail(json.problem) +
                           fact::line(json.line > 0 ? json.line : Phrase()));
    if (const QString field = faultyField(json.object); !field.isEmpty())
        throw badInput(Cause::RecipeUnreadable,
                       path + fact::detail(say(Say::RecipeFieldFaulty, field)));
    return json.object;
}

QList<PackageRequirement> requirementsOf(const PackageSource& source)
{
    QList<PackageRequirement> requirements;
    for (const QString& line : source.buildRequirements + stringsOf(generalRules()["buildTools"]))
        requirements << PackageRequirement{line, true, false};
    for (const QString& line : source.requirements.value_or(QStringList()))
        requirements << PackageRequirement{line};
    return requirements;
}

/// Without a recipe, one op stands for all the modules until setup.py names them.
QList<Op> opsOf(const PackageSource& source, const QJsonObject& recipe)
{
    const int seconds = recipe["seconds"].toInt(
        source.cxxFiles * generalRules()["secondsPerFile"]["cxx"].toInt() +
        source.cudaFiles * generalRules()["secondsPerFile"]["cuda"].toInt());
    QMap<QString, Op> ops;
    for (const QString accelerator : {"cuda", "cpu"}) {
        const bool withKernels = accelerator == "cuda" && source.hasKernels;
        QStringList modules = stringsOf(recipe["modules"][accelerator]);
        if (!recipe.contains("modules") && (accelerator == "cuda" || !source.needsGpu))
            modules << source.name;
        for (const QString& module : modules) {
            Op& op = ops[module];
            op.name = module;
            op.module = recipe.contains("modules") ? module : QString();
            op.purpose =
                op.module.isEmpty() ? say(Say::AllModules) : say(Say::ModuleOf, source.name);
            op.gpus.from = versionOf(recipe["oldestGpu"].toString());
            op.seconds = seconds / static_cast<int>(modules.size());
            op.variants << OpVariant{
                {accelerator}, {}, withKernels ? QStringList{"cuda", "nvcc"} : QStringList()};
        }
    }
    return ops.values();
}

} // namespace

Package extensionNamed(const QString& name)
{
    Package package{.name = name, .title = name, .isExtension = true};
    for (const char* id : {"cuda", "nvcc"})
        package.needs[id] = defaultPackage().needs[id];
    package.presets = {{trainingName}};
    return package;
}

QString releaseToFetch(const QString& name, const Host& host)
{
    const QJsonObject recipe = recipeFor({.name = name}, host);
    if (stringsOf(generalRules()["unrelatedOnIndex"]).contains(name))
        throw badInput(Cause::PackageUnrelated, fact::name(name));
    return recipe["proven"][0].toString();
}

Package extensionFrom(const PackageSource& source, const Host& host)
{
    Package package = extensionNamed(source.name);
    package.source = source;
    const QJsonObject recipe = recipeFor(source, host);
    package.requirements = requirementsOf(source);
    // Their setup.py would download someone's wheel in place of a build.
    for (const QString& name : source.switches.filter(QRegularExpression("FORCE_BUILD$")))
        package.variables.always[name] = "TRUE";
    for (const QJsonObject& rules : {generalRules(), recipe}) {
        readReleases(rules, package);
        package.variables.always.insert(pairsOf(rules["variables"]["always"]));
        for (const char* accelerator : {"cuda", "cpu"})
            package.variables.byAccelerator[accelerator].insert(
                pairsOf(rules["variables"][accelerator]));
    }
    package.memoryPerJob = static_cast<qint64>(recipe["gibPerJob"].toDouble() * (1 << 30));
    package.wheelPublishers = recipe["wheels"].toString();
    for (const QString& file : recipe["slow"].toObject().keys())
        package.sources.slow[file] = recipe["slow"][file].toDouble();
    package.ops = opsOf(source, recipe);
    return package;
}

} // namespace opwright
