#include "fast_engine.h"

#include "architectures.h"
#include "compile_commands.h"
#include "core/base/json_values.h"
#include "core/compile/compiler_shims.h"
#include "core/compile/own_build.h"
#include "core/compile/stand_ins.h"
#include "core/compile/stock_engine.h"
#include "core/python/python_task.h"
#include "core/rules/source_rules.h"
#include "steps.h"
#include "thin_commands.h"

namespace opwright {
namespace {

Failure driverFailure(const TaskResult& result, const PackagePlan& plan)
{
    const auto facts = fact::python(plan.environment.python) + fact::release(plan.package.version);
    return Failure(result.cause()
                       ? result.finding(Cause::BuildFailedFast, facts)
                       : failureOfScript(result.process, Cause::BuildFailedFast, facts, plan));
}

QJsonObject driverRequest(const WheelBuild& build, bool records)
{
    const PackagePlan& plan = build.plan;
    const bool isolate = std::ranges::any_of(plan.corrections, &Correction::isolateArchLists);
    const Survey& survey = plan.package.survey;
    const bool mayUseTorch =
        survey.usesTorch || survey.hasKernels || survey.imports.contains("torch");
    return about(plan.package, {{"source", build.sourceFolder()},
                                {"copy", build.path("src")},
                                {"original", build.originalFolder()},
                                {"records", records},
                                {"uses_torch", records || mayUseTorch},
                                {"backend", backendOf(plan.package)},
                                {"architectures", arrayOf(plan.toolchain.architectures)},
                                {"wheel_dir", build.path("dist")},
                                {"ops", arrayOf(plan.ops)},

                                {"isolate_arch_lists", isolate},
                                {"as_declared", plan.toolchain.usesThinHeaders()}});
}

/// What it would compile shows some faults that no compiler needs to run into.
void adoptRecording(const QJsonArray& modules, WheelBuild& build)
{
    const PackagePlan& plan = build.plan;
    const auto all = [&](const char* field) {
        return concatenated(modules,
                            [&](const QJsonValue& each) { return stringsOf(each[field]); });
    };
    const QStringList sources = all("sources");
    const QString used = QDir::fromNativeSeparators(
        (sources + all("cxx_flags") + all("cuda_flags")).join("/\n") + '/');
    for (const QString& submodule : plan.package.survey.emptySubmodules) {
        if (used.contains("/src/" + submodule + '/'))
            throw Failure(emptySubmodule(plan.package.origin, submodule));
    }
    const bool haveKernels = !sources.filter(QRegularExpression(R"(\.cuh?$)")).isEmpty();
    if (haveKernels && plan.toolchain.accelerator != Accelerator::Cuda)
        throw Failure(Cause::NoGpuAtBuildTimePackage);
    build.adoptModules(
        mapped(modules, [](const QJsonValue& each) { return each["module"].toString(); }),
        haveKernels);
}

/// For the compilers, which setup.py would have started with them.
void adoptVariables(const QJsonObject& changed, WheelBuild& build)
{
    for (const QString& name : changed.keys()) {
        if (changed[name].isNull())
            build.variables.remove(name);
        else
            build.variables.insert(name, changed[name].toString());
    }
}

QList<ModuleCommands> commandsFrom(const QJsonObject& message, const PathAliases& aliases,
                                   const CompilerShims& shims, const WheelBuild& build)
{
    const PackagePlan& plan = build.plan;
    const bool isThin = plan.toolchain.usesThinHeaders();
    if (isThin)
        placeThinHeaders(build);
    QList<ModuleCommands> modules =
        mapped(message["recipes"].toArray(), [&](const QJsonValue& json) {
            ModuleCommands module = adaptCommands(
                isThin ? withPortableCommands(json.toObject(), build) : json.toObject(), plan,
                aliases, plan.package.recipe.build.flags);
            for (QStringList* words : {&module.cudaFlags, &module.linkBeforeObjects})
                *words = mapped(*words, [&](const QString& word) { return shims.resolved(word); });
            module.sources.removeIf(
                [&](const QString& source) { return wasEmptied(source, build); });
            if (!plan.toolchain.forWindows)
                module.originalFolder = build.originalFolder();
            return module;
        });
    if (plan.runsOthersCode() && std::ranges::any_of(modules, &ModuleCommands::hasKernels))
        throwFirstError(architectureGaps(fitArchitectures(modules, plan.toolchain.architectures),
                                         build.package.ops.first(), plan));
    return modules;
}

/// setup.py does its own compiling, as it does under pip. The environment need not have a pip.
OpFailures buildUnrecorded(WheelBuild& build)
{
    return buildByOwnMeans(build, [&](const Variables& variables, const LineSink& sink) {
        PythonTask driver({build.plan.environment.python, {}, variables, build.folder}, "driver",
                          driverRequest(build, false), build.context, sink);
        driver.nextMessage();
        driver.send({});
        while (nextOfBuild(driver, build)) {
        }
        return driver.finish().succeeded();
    });
}

} // namespace

OpFailures buildFast(WheelBuild& build, const std::function<void()>& prepareSource)
{
    const PackagePlan& plan = build.plan;
    JobContext& context = build.context;
    if (!plan.package.survey.mayRecord) {
        prepareSource();
        return buildUnrecorded(build);
    }
    const CompilerShims shims(build);
    Command python{plan.environment.python, {}, shims.leadingHere(build.variables), build.folder};
    python.environment.insert(plan.package.recipe.build.variables.forFastEngine);
    // setup.py's chatter is about settings that the review has already shown.
    PythonTask driver(python, "driver", driverRequest(build, true), context, context.recordSink());
    driver.nextMessage();
    prepareSource();
    context.startStage(say(Say::AskingSetup, plan.package.title()));
    driver.send({});

    const QJsonObject message = nextOfBuild(driver, build).value_or(QJsonObject());
    if (!message.contains("recipes")) {
        const TaskResult result = driver.finish();
        build.compileFlags = shims.processorFlags();
        if (result.succeeded())
            return {}; // It dropped every op, as the wheel will show.
        if (!plan.runsOthersCode() || result.cause() != Cause::FastEngineUnsupported)
            throw driverFailure(result, plan);
        context.log(say(Say::LeftToPip, result.detail()));
        prepareSource(); // The recording has left its traces.
        return buildUnrecorded(build);
    }
    if (plan.runsOthersCode())
        adoptRecording(message["recipes"].toArray(), build);
    const PathAliases aliases = linkAliases(plan.environment, build.folder, context);
    adoptVariables(message["variables"].toObject(), build);
    const QList<ModuleCommands> modules = commandsFrom(message, aliases, shims, build);
    build.compileFlags = shims.processorFlags();
    for (const ModuleCommands& module : modules)
        build.compileFlags << module.cxxFlags
                           << (module.hasKernels() ? module.cudaFlags : QStringList());

    if (plan.supply() == Supply::Editable)
        build.compileCommands = compileCommandsOf(modules, aliases, plan);
    context.startStage(say(Say::Compiling, plan.package.title()));
    OpFailures failures = buildModules(modules, build);
    QJsonObject files;
    for (const ModuleCommands& module : modules) {
        if (!module.isForAny(failures.keys()))
            files[module.name] = build.path(modulePath(module));
    }
    for (const Op& op : build.package.ops) {
        if (!mapped(modules, &ModuleCommands::name).contains(op.module))
            failures[op.name] = {makeFinding(Cause::OpDropped, fact::op(op.name))};
    }
    if (!failures.isEmpty() && (!plan.request.skipFailed || files.isEmpty()))
        return failures;

    context.startStage(say(Say::PackingWheel, plan.package.title()));
    driver.send({{"modules", files}});
    const TaskResult result = driver.finish();
    if (!result.succeeded())
        throw driverFailure(result, plan);
    for (QString& file : build.inputs.files)
        file = withoutAlias(file, aliases);
    build.inputs.files += stringsOf(result.answer["inputs"]);
    build.inputs.probed = stringsOf(result.answer["probed"]);
    build.inputs.areKnown &=
        plan.package.recipe.knowsSetup || result.answer["is_repeatable"].toBool();
    return failures;
}

} // namespace opwright
