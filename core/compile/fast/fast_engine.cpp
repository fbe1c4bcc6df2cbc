#include "core/base/json_values.h"
#include "core/diagnosis/diagnosis.h"
#include "core/rules/judges.h"
#include "core/runtime/python_task.h"
#include "steps.h"

namespace opwright {
namespace {

Failure driverFailure(const TaskResult& result, const Plan& plan)
{
    const auto facts = fact::python(plan.environment.python) +
                       fact::release(plan.package.isExtension ? Phrase(plan.package.source.version)
                                                              : plan.toolchain.release);
    return Failure(
        result.cause()
            ? result.finding(Cause::BuildFailedFast, facts)
            : explainFailure(result.process, Cause::BuildFailedFast, facts, plan.package).first());
}

QJsonObject driverRequest(const Workshop& workshop)
{
    const Plan& plan = workshop.plan;
    const bool isolate = std::ranges::any_of(plan.corrections, &Correction::isolateArchLists);
    return {{"source", workshop.sourceFolder()},
            {"architectures", arrayOf(plan.toolchain.architectures)},
            {"wheel_dir", workshop.path("dist")},
            {"ops", arrayOf(plan.ops)},
            {"is_known", !plan.package.isExtension},
            {"isolate_arch_lists", isolate},
            {"as_declared", dialectOf(plan.toolchain).traits.usesThinHeaders}};
}

/// What it would compile shows some faults that no compiler needs to run into.
void adoptRecording(const QJsonArray& recipes, Workshop& workshop)
{
    const Plan& plan = workshop.plan;
    const auto all = [&](const char* field) {
        return concatenated(recipes,
                            [&](const QJsonValue& each) { return stringsOf(each[field]); });
    };
    const QStringList sources = all("sources");
    const QString used = QDir::fromNativeSeparators(
        (sources + all("cxx_flags") + all("cuda_flags")).join("/\n") + '/');
    for (const QString& submodule : plan.package.source.emptySubmodules) {
        if (used.contains("/src/" + submodule + '/'))
            throw Failure(emptySubmodule(plan.package.source, submodule));
    }
    const bool haveKernels = !sources.filter(QRegularExpression(R"(\.cuh?$)")).isEmpty();
    if (haveKernels && plan.toolchain.accelerator != "cuda")
        throw Failure(Cause::NoGpuAtBuildTimePackage);
    adoptModules(mapped(recipes, [](const QJsonValue& each) { return each["module"].toString(); }),
                 haveKernels, workshop);
}

QList<Recipe> recipesFrom(const QJsonObject& message, const PathAliases& aliases,
                          const Workshop& workshop)
{
    const bool isThin = dialectOf(workshop.plan.toolchain).traits.usesThinHeaders;
    if (isThin)
        placeThinHeaders(workshop);
    return mapped(message["recipes"].toArray(), [&](const QJsonValue& json) {
        return adaptRecipe(isThin ? withPortableCommands(json.toObject(), workshop)
                                  : json.toObject(),
                           workshop.plan, aliases);
    });
}

} // namespace

OpFailures buildFast(Workshop& workshop, const std::function<void()>& prepareSource)
{
    const Plan& plan = workshop.plan;
    JobContext& context = workshop.context;
    Command python{plan.environment.python, {}, workshop.variables, workshop.folder};
    python.environment.insert(plan.package.variables.forFastEngine);
    // setup.py's chatter is about settings that the review has already shown.
    PythonTask driver(python, "driver", driverRequest(workshop), context, context.recordSink());
    driver.nextMessage();
    prepareSource();
    context.startStage(say(Say::AskingSetup));
    QJsonObject stamped;
    if (const QString& name = plan.package.variables.localVersion; !plan.package.isExtension)
        stamped[name] = workshop.variables.value(name);
    driver.send({{"variables", stamped}});

    const QJsonObject message = driver.nextMessage().value_or(QJsonObject());
    if (!message.contains("recipes")) {
        const TaskResult result = driver.finish();
        if (result.succeeded())
            return {}; // It dropped every op, as the wheel will show.
        if (!plan.package.isExtension || result.cause() != Cause::FastEngineUnsupported)
            throw driverFailure(result, plan);
        context.log(say(Say::LeftToPip, result.detail()));
        return buildWithPip(workshop);
    }
    if (plan.package.isExtension)
        adoptRecording(message["recipes"].toArray(), workshop);
    const PathAliases aliases = linkAliases(plan.environment, workshop.folder, context);
    const QList<Recipe> recipes = recipesFrom(message, aliases, workshop);

    context.startStage(say(Say::Compiling));
    OpFailures failures = buildModules(recipes, workshop);
    QJsonObject modules;
    for (const Recipe& recipe : recipes)
        modules[recipe.module] = workshop.path(modulePath(recipe));
    for (const QString& op : plan.ops) {
        if (!modules.contains(workshop.plan.package.find(op)->module))
            failures[op] = {makeFinding(Cause::OpDropped, fact::op(op))};
    }
    for (const QString& op : failures.keys())
        modules.remove(workshop.plan.package.find(op)->module);
    if (!failures.isEmpty() && (!plan.choices.skipFailed || modules.isEmpty()))
        return failures;

    context.startStage(say(Say::PackingWheel));
    driver.send({{"modules", modules}});
    const TaskResult result = driver.finish();
    if (!result.succeeded())
        throw driverFailure(result, plan);
    for (QString& file : workshop.inputs.files)
        file = withoutAlias(file, aliases);
    workshop.inputs.files += stringsOf(result.answer["inputs"]);
    return failures;
}

} // namespace opwright
