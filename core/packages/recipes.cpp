#include "recipes.h"

#include "core/base/json_values.h"
#include "core/base/shell.h"
#include "core/formats/relaxed_json.h"
#include "core/formats/tables.h"
#include "core/model/failure.h"
#include "core/model/project.h"
#include "model_config.h"
#include "recipe_reader.h"

#include <QFileInfo>

namespace opwright {
namespace {

constexpr QLatin1StringView defaultName("deepspeed");

const QJsonObject& generalRules()
{
    static const QJsonObject rules = readJson(":/ops/general/rules.json");
    return rules;
}

/// A large recipe is a folder of files, which together are one object.
QJsonObject recipeInFolder(const QString& folder)
{
    QJsonObject whole{{"configRules", readJson(folder + "/config-rules.json")}};
    for (const char* part : {"/package.json", "/catalog.json", "/releases.json", "/sources.json"}) {
        const QJsonObject json = readJson(folder + part);
        for (const QString& key : json.keys())
            whole[key] = json[key];
    }
    return whole;
}

Recipe recipeFrom(const QString& name, const QJsonObject& json)
{
    Recipe recipe{name};
    // The general corrections and variables are for a setup.py that Opwright does not know.
    readRecipe(json["knowsSetup"].toBool() ? QJsonObject{{"needs", generalRules()["needs"]}}
                                           : generalRules(),
               recipe);
    readRecipe(json, recipe);
    Catalog& catalog = recipe.catalog;
    if (catalog.groups.isEmpty() && !catalog.ops.isEmpty())
        catalog.groups << OpGroup{{}, name};
    for (Op& op : catalog.ops) {
        if (op.gpus.from.isNull())
            op.gpus.from = recipe.modules.oldestGpu;
    }
    return recipe;
}

bool hasSoundOps(const Catalog& catalog)
{
    static const QRegularExpression word(R"(\A[A-Za-z_]\w*\z)");
    static const QRegularExpression dotted(R"(\A\w+(\.\w+)*\z)");
    QStringList names = mapped(catalog.ops, &Op::name);
    QStringList named = concatenated(catalog.presets, &Preset::ops);
    for (const Op& op : catalog.ops) {
        const bool sharesModule = mapped(catalog.ops, &Op::module).count(op.module) > 1;
        const bool canBeLeftOut = op.isPart() ? QRegularExpression(op.files).isValid() &&
                                                    op.buildVariable.isEmpty() &&
                                                    op.standIn.contains(leftOutName)
                                              : op.buildVariable.contains(word) && !sharesModule;
        if (!op.name.contains(word) || !canBeLeftOut || !op.module.contains(dotted))
            return false;
        named += concatenated(op.variants, &OpVariant::companions);
    }
    return names.removeDuplicates() == 0 &&
           std::ranges::all_of(named, [&](const QString& name) { return names.contains(name); });
}

/// The first field that is unknown or of the wrong kind; empty if there is none. The fields that
/// have Opwright run code or skip consent are only for the recipes that are built in.
QString faultyField(const QJsonObject& json)
{
    const QMap<QJsonValue::Type, QStringList> fields{
        {QJsonValue::String, {"about", "summary", "oldestGpu", "wheels"}},
        {QJsonValue::Double, {"gibPerJob", "seconds"}},
        {QJsonValue::Object, {"modules", "variables", "slow", "config"}},
        {QJsonValue::Array,
         {"proven", "limits", "requirements", "corrections", "ops", "presets", "publishers",
          "standIn"}}};
    for (const QString& key : json.keys()) {
        if (!fields[json[key].type()].contains(key))
            return key;
    }
    for (const QString& key :
         json["variables"].toObject().keys() + json["modules"].toObject().keys()) {
        if (key != "always" && acceleratorNamed(key) == Accelerator::Other)
            return key;
    }
    Recipe recipe;
    if (failureOf([&] { readRecipe(json, recipe); }))
        return "limits";
    if (!hasSoundOps(recipe.catalog))
        return "ops";
    if (json.contains("config") && !hasSoundSizeRules(recipe.catalog))
        return "config";
    const auto isFaulty = [](const Correction& correction) {
        return (correction.sign && !correction.sign->isValid()) ||
               !correction.addedFiles.keys().filter("..").isEmpty() ||
               std::ranges::any_of(correction.edits, [](const SourceEdit& edit) {
                   return !edit.files.isValid() || !edit.find.isValid() ||
                          edit.find.pattern().isEmpty();
               });
    };
    return std::ranges::any_of(recipe.build.corrections, isFaulty) ? "corrections" : "";
}

Recipe builtInRecipe(const QString& name)
{
    return recipeFrom(name, readJson(":/ops/recipes/" + name + ".json"));
}

/// The user's own comes first, then the source's, and then Opwright's.
Recipe recipeFor(const Origin& origin, const Survey& survey, const Host& host)
{
    if (survey.name == defaultName)
        return defaultPackage().recipe;
    const QString users = host.dataPath("recipes/" + survey.name + ".json");
    const bool isUsers = pathExists(users);
    if (!isUsers && survey.recipe.isEmpty())
        return builtInRecipe(survey.name);
    const QString text = isUsers ? readText(users) : survey.recipe;
    const RelaxedJson json = parseRelaxedJson(text);
    const auto path = fact::path(isUsers ? users : origin.spec + "/opwright-recipe.json");
    if (!json.problem.isEmpty())
        throw badInput(Cause::RecipeUnreadable,
                       path + fact::detail(json.problem) +
                           fact::line(json.line > 0 ? json.line : Phrase()));
    if (const QString field = faultyField(json.object); !field.isEmpty())
        throw badInput(Cause::RecipeUnreadable,
                       path + fact::detail(say(Say::RecipeFieldFaulty, field)));
    Recipe recipe = recipeFrom(survey.name, json.object);
    recipe.fingerprint = hashOf({text});
    recipe.altersBuild = json.object.contains("corrections") || json.object.contains("variables");
    return recipe;
}

/// What the survey says about where the package's modules can be built.
QList<OpVariant> variantsOf(const Survey& survey)
{
    QList<OpVariant> variants{
        {{Accelerator::Cuda}, {}, survey.hasKernels ? QStringList{"cuda", "nvcc"} : QStringList()}};
    if (!survey.needsGpu)
        variants << OpVariant{{Accelerator::Cpu}};
    return variants;
}

/// For a package that is built whole. If the recipe names no modules, one op stands for them all.
QList<Op> expectedOps(const ExpectedModules& expected, const Survey& survey)
{
    const QJsonValue perFile = generalRules()["secondsPerFile"];
    const int seconds = expected.seconds > 0 ? expected.seconds
                                             : survey.cxxFiles * perFile["cxx"].toInt() +
                                                   survey.cudaFiles * perFile["cuda"].toInt();
    const Op whole{.name = survey.name,
                   .purpose = say(Say::AllModules),
                   .gpus = {expected.oldestGpu},
                   .seconds = seconds,
                   .variants = variantsOf(survey)};
    if (expected.names.isEmpty())
        return {whole};
    QMap<QString, Op> ops;
    for (const auto& [accelerator, modules] : expected.names.asKeyValueRange()) {
        for (const QString& module : modules) {
            Op& op = ops[module];
            op = {.name = module,
                  .purpose = say(Say::ModuleOf, survey.name),
                  .module = module,
                  .gpus = whole.gpus,
                  .seconds = seconds / static_cast<int>(modules.size()),
                  .variants = op.variants};
            op.variants << (accelerator == Accelerator::Cuda ? whole.variants.first()
                                                             : OpVariant{{accelerator}});
        }
    }
    return ops.values();
}

} // namespace

const Package& defaultPackage()
{
    static const Package package = [] {
        const Recipe recipe = recipeFrom(defaultName, recipeInFolder(":/ops/" + defaultName));
        return Package{.name = recipe.name,
                       .recipe = recipe,
                       .ops = recipe.catalog.ops,
                       .requirements = recipe.requirements};
    }();
    return package;
}

const QList<Recipe>& recordingRecipes()
{
    static const QList<Recipe> recipes = mapped(recipeFolders(), [](const QString& folder) {
        Recipe recipe{fileNameOf(folder)};
        readRecipe(readJson(folder + "/package.json"), recipe);
        return recipe;
    });
    return recipes;
}

QList<Package> builtInPackages()
{
    QList<Recipe> recipes = mapped(entriesOf(":/ops/recipes", "*.json"), [](const QString& file) {
        return builtInRecipe(QFileInfo(file).completeBaseName());
    });
    // Such a recipe only names the package's makers.
    recipes.removeIf([](const Recipe& each) { return each.releases.proven.isEmpty(); });
    return mapped(recipes, [](const Recipe& recipe) {
        const Survey expected{.name = recipe.name,
                              .hasKernels = recipe.modules.names.contains(Accelerator::Cuda)};
        return Package{.name = recipe.name,
                       .version = recipe.releases.proven.value(0),
                       .recipe = recipe,
                       .ops = recipe.catalog.ops.isEmpty() ? expectedOps(recipe.modules, expected)
                                                           : recipe.catalog.ops,
                       .requirements = recipe.requirements};
    });
}

Package packageNamed(const QString& name, const Host& host)
{
    return packageFrom({}, {name}, host);
}

bool hasRecipe(const QString& name, const Host& host)
{
    return name == defaultName || pathExists(":/ops/recipes/" + name + ".json") ||
           pathExists(host.dataPath("recipes/" + name + ".json"));
}

Package barePackage(const QString& name)
{
    return name == defaultName ? defaultPackage() : Package{.name = name, .recipe = {name}};
}

Package packageFrom(const Origin& origin, const Survey& survey, const Host& host)
{
    Package package{survey.name, survey.version, origin, recipeFor(origin, survey, host)};
    Recipe& recipe = package.recipe;
    // A checkout or a fork is code that the shortcuts for the package's releases have never met.
    recipe.build.sources.areKnown &= !origin.isCheckout();
    if (origin.isCheckout())
        recipe.build.sources.kernelFamilies.clear();
    package.ops = package.choosesOps() ? recipe.catalog.ops : expectedOps(recipe.modules, survey);
    for (Op& op : package.ops) {
        if (op.variants.isEmpty())
            op.variants = variantsOf(survey);
    }
    if (!recipe.knowsSetup) {
        package.survey = survey;
        for (const QString& line :
             survey.buildRequirements + stringsOf(generalRules()["buildTools"]))
            package.requirements << PackageRequirement{line, true, false};
        for (const QString& line : survey.requirements)
            package.requirements << PackageRequirement{line};
    }
    package.requirements += recipe.requirements;
    // Such a setup.py would download someone's wheel in place of a build.
    for (const QString& name : package.survey.switches.filter(QRegularExpression("FORCE_BUILD$")))
        recipe.build.variables.always[name] = recipe.build.variables.always.value(name, "TRUE");
    return package;
}

QString shortestSpecOf(const QString& spec)
{
    return spec == defaultName ? QString() : spec;
}

void requireOnIndex(const QString& name)
{
    if (stringsOf(generalRules()["unrelatedOnIndex"]).contains(name))
        throw badInput(Cause::PackageUnrelated, fact::name(name));
}

Facts factsOfPackage(const Package& package, const QString& shell)
{
    // Causes are worded for the default package, and commands need no option for it.
    if (package.name == defaultName)
        return fact::judgedPackage(package.name);
    const QString spec = package.options().value("package", package.name);
    return fact::judgedPackage(package.name) + fact::title(package.title()) +
           fact::otherPackage(package.name) + fact::switches(package.survey.switches.mid(0, 40)) +
           fact::samePackage(commandLine({"--package", spec}, shell));
}

QJsonObject choicesAmong(QJsonObject all, const QString& package)
{
    const QJsonObject others = all.take("packages").toObject();
    if (package != defaultName)
        return others[package].toObject();
    // The team's places are for all packages.
    if (!all.take(wheelPlacesKey).isUndefined() && !all.contains("ops"))
        return {};
    return others.isEmpty() || all.contains("ops") ? all : QJsonObject();
}

QJsonObject withChoicesOf(const QString& package, const QJsonObject& own, QJsonObject all)
{
    QJsonObject others = all.value("packages").toObject();
    const QJsonValue places = all.value(wheelPlacesKey);
    if (package == defaultName)
        all = own;
    else if (own.isEmpty())
        others.remove(package);
    else
        others[package] = own;
    all.remove("packages");
    all.insert(wheelPlacesKey, places);
    if (!others.isEmpty())
        all["packages"] = others;
    all["format"] = savedChoicesFormat;
    return all;
}

} // namespace opwright
