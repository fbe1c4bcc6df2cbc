#include "fast_engine.h"

#include "core/catalog/catalog.h"
#include "core/common/files.h"
#include "core/common/text.h"
#include "core/diagnosis/diagnose.h"
#include "core/diagnosis/failure.h"
#include "core/process/python_task.h"
#include "module_builder.h"
#include "steps.h"

#include <QJsonArray>

namespace opwright {
namespace {

Failure driverFailure(const TaskResult& result, const Plan& plan)
{
    const Facts facts{{"detail", result.detail()},
                      {"python", plan.environment.python},
                      {"release", plan.toolchain.release.toString()}};
    if (!result.cause().isEmpty())
        return Failure(makeFinding(result.cause(), facts));
    return Failure(explainFailure(result.outcome.output, "build-failed/fast", facts).first());
}

QJsonObject driverRequest(const Workshop& workshop)
{
    const Plan& plan = workshop.plan;
    const bool isolate = std::any_of(plan.corrections.begin(), plan.corrections.end(),
                                     [](const Correction& each) { return each.isolateArchLists; });
    return {{"source", workshop.path("src")},
            {"wheel_dir", workshop.path("dist")},
            {"ops", QJsonArray::fromStringList(plan.ops)},
            {"isolate_arch_lists", isolate}};
}

QList<Recipe> recipesFrom(const QJsonObject& message, const Workshop& workshop)
{
    const PathAliases aliases = linkAliases(workshop.plan.environment, workshop.folder);
    QList<Recipe> recipes;
    for (const QJsonValue json : message["recipes"].toArray())
        recipes << adaptRecipe(json.toObject(), workshop.plan, aliases);
    return recipes;
}

} // namespace

OpFailures buildWithFastEngine(const Workshop& workshop)
{
    const Plan& plan = workshop.plan;
    JobContext& context = workshop.context;
    context.startStage(Text::tr("Asking setup.py how to build"));
    Command python{plan.environment.python, {}, workshop.variables, workshop.folder};
    python.environment.insert("DS_ENABLE_NINJA", "1");
    // setup.py's chatter is about settings that the review has already shown.
    PythonTask driver(python, "driver", driverRequest(workshop), context.cancel(),
                      [&](const QString& line) { context.record(line); });

    const QJsonObject message = driver.nextMessage().value_or(QJsonObject());
    if (!message.contains("recipes")) {
        const TaskResult result = driver.finish();
        if (result.succeeded())
            return {}; // It dropped every op, as the wheel will show.
        throw driverFailure(result, plan);
    }
    const QList<Recipe> recipes = recipesFrom(message, workshop);

    context.startStage(Text::tr("Compiling"));
    OpFailures failures = buildModules(recipes, workshop);
    QJsonObject modules;
    for (const Recipe& recipe : recipes)
        modules[recipe.module] = workshop.path(modulePath(recipe));
    for (const QString& op : plan.ops) {
        if (!modules.contains(catalog().find(op)->module))
            failures[op] = {makeFinding("op-dropped", {{"op", op}})};
    }
    for (const QString& op : failures.keys())
        modules.remove(catalog().find(op)->module);
    if (!failures.isEmpty() && (!plan.choices.skipFailed || modules.isEmpty()))
        return failures;

    context.startStage(Text::tr("Packing the wheel"));
    driver.send({{"modules", modules}});
    if (const TaskResult result = driver.finish(); !result.succeeded())
        throw driverFailure(result, plan);
    return failures;
}

} // namespace opwright
