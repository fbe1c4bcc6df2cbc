#include "architectures.h"
#include "core/base/json_values.h"
#include "core/compile/compiler_shims.h"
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

QJsonObject driverRequest(const Workshop& workshop, bool records)
{
    const Plan& plan = workshop.plan;
    const bool isolate = std::ranges::any_of(plan.corrections, &Correction::isolateArchLists);
    return {{"source", workshop.sourceFolder()},
            {"copy", workshop.path("src")},
            {"original", workshop.originalFolder()},
            {"records", records},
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

/// For the compilers, which setup.py would have started with them.
void adoptVariables(const QJsonObject& changed, Workshop& workshop)
{
    for (const QString& name : changed.keys()) {
        if (changed[name].isNull())
            workshop.variables.remove(name);
        else
            workshop.variables.insert(name, changed[name].toString());
    }
}

QList<Recipe> recipesFrom(const QJsonObject& message, const PathAliases& aliases,
                          const CompilerShims& shims, const Workshop& workshop)
{
    const Plan& plan = workshop.plan;
    const bool isThin = dialectOf(plan.toolchain).traits.usesThinHeaders;
    if (isThin)
        placeThinHeaders(workshop);
    QList<Recipe> recipes = mapped(message["recipes"].toArray(), [&](const QJsonValue& json) {
        Recipe recipe =
            adaptRecipe(isThin ? withPortableCommands(json.toObject(), workshop) : json.toObject(),
                        plan, aliases, plan.package.flags);
        for (QStringList* words : {&recipe.cudaFlags, &recipe.linkBeforeObjects})
            *words = mapped(*words, [&](const QString& word) { return shims.resolved(word); });
        if (!plan.toolchain.forWindows)
            recipe.originalFolder = workshop.originalFolder();
        return recipe;
    });
    if (plan.package.isExtension && plan.toolchain.accelerator == "cuda")
        throwFirstError(architectureGaps(fitArchitectures(recipes, plan.toolchain.architectures),
                                         plan.package.ops.first(), plan));
    return recipes;
}

/// setup.py does its own compiling, as it does under pip. The environment need not have a pip.
OpFailures buildUnrecorded(Workshop& workshop)
{
    return buildByOwnMeans(workshop, [&](const Variables& variables, const LineSink& sink) {
        PythonTask driver({workshop.plan.environment.python, {}, variables, workshop.folder},
                          "driver", driverRequest(workshop, false), workshop.context, sink);
        driver.nextMessage();
        driver.send({{"variables", QJsonObject()}});
        return driver.finish().succeeded();
    });
}

} // namespace

OpFailures buildFast(Workshop& workshop, const std::function<void()>& prepareSource)
{
    const Plan& plan = workshop.plan;
    JobContext& context = workshop.context;
    const CompilerShims shims(workshop);
    Command python{
        plan.environment.python, {}, shims.leadingHere(workshop.variables), workshop.folder};
    python.environment.insert(plan.package.variables.forFastEngine);
    // setup.py's chatter is about settings that the review has already shown.
    PythonTask driver(python, "driver", driverRequest(workshop, true), context,
                      context.recordSink());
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
        workshop.compileFlags = shims.processorFlags();
        if (result.succeeded())
            return {}; // It dropped every op, as the wheel will show.
        if (!plan.package.isExtension || result.cause() != Cause::FastEngineUnsupported)
            throw driverFailure(result, plan);
        context.log(say(Say::LeftToPip, result.detail()));
        prepareSource(); // The recording has left its traces.
        return buildUnrecorded(workshop);
    }
    if (plan.package.isExtension)
        adoptRecording(message["recipes"].toArray(), workshop);
    const PathAliases aliases = linkAliases(plan.environment, workshop.folder, context);
    adoptVariables(message["variables"].toObject(), workshop);
    const QList<Recipe> recipes = recipesFrom(message, aliases, shims, workshop);
    workshop.compileFlags = shims.processorFlags();
    for (const Recipe& recipe : recipes)
        workshop.compileFlags << recipe.cxxFlags
                              << (recipe.hasKernels() ? recipe.cudaFlags : QStringList());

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
