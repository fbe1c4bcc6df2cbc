#include "build.h"

#include "core/base/json_values.h"
#include "core/packages/sources.h"
#include "core/store/scratch.h"
#include "core/wheels/deliver.h"
#include "core/wheels/inspect.h"
#include "core/wheels/run_time_needs.h"
#include "core/wheels/stamp.h"
#include "fast/fast_engine.h"
#include "fast/wheel_cache.h"
#include "patch.h"
#include "processor.h"
#include "source_edits.h"
#include "stand_ins.h"
#include "stock_engine.h"

#include <QDir>

namespace opwright {
namespace {

/// Why the wheel does not have an op as planned. setup.py leaves out an op that it thinks
/// incompatible, and still succeeds.
OpFailures gapsIn(const QString& wheel, const WheelBuild& build)
{
    const QMap<QString, ModuleFacts> modules = inspectModulesIn(wheel);
    // A package that is built whole may have a module for each kind of GPU.
    const QStringList together = concatenated(modules, &ModuleFacts::architectures);
    OpFailures failures;
    for (const Op& op : build.package.ops) {
        const QStringList own = modules[op.module].architectures;
        const Findings gaps =
            architectureGaps(build.package.choosesOps() ? own : together, op, build.plan);
        if (!modules.contains(op.module))
            failures[op.name] = {makeFinding(Cause::OpDropped, fact::op(op.name))};
        else if (!own.isEmpty() && !gaps.isEmpty())
            failures[op.name] = gaps;
    }
    return failures;
}

/// The variables under which setup.py builds the plan's ops and no others.
Variables buildEnvironment(const PackagePlan& plan, const Context& context)
{
    Variables variables = correctedVariables(plan, context);
    variables.insert(plan.package.recipe.build.variables.always);
    variables.insert(
        plan.package.recipe.build.variables.byAccelerator.value(plan.toolchain.accelerator));
    for (const Op& op : filtered(plan.package.recipe.catalog.ops, std::not_fn(&Op::isPart)))
        variables.insert(op.buildVariable, plan.ops.contains(op.name) ? "1" : "0");
    if (const auto& torch = plan.environment.torch; torch && plan.runsOthersCode())
        variables.prependPaths("CMAKE_PREFIX_PATH", {torch->directory + "/share/cmake"});
    if (plan.project)
        variables.insert(plan.project->buildVariables.value(plan.package.name));
    variables.insert(plan.wanted.settings);

    // setup.py writes a set into the metadata, which would differ between equal builds.
    variables.insert("PYTHONHASHSEED", "0");
    // Messages that the log rules can read.
    variables.insert("LANGUAGE", "en");
    return variables;
}

void prepareSource(const QString& source, const WheelBuild& build)
{
    Package package = build.plan.package;
    package.origin.path = source;
    removeEntry(build.path("src"));
    readSource(package, build.plan.environment.python, build.path("src"), build.context);
    editSource(build.path("src"), build.plan.corrections);
    placeStandIns(build);
}

OpFailures buildAfresh(const QString& source, WheelBuild& build)
{
    makeFolder(build.path("tmp"));
    const ToolsTemp temp(build.path("tmp"), build.variables, build.context);
    build.variables.insert("TRITON_CACHE_DIR", build.path("tmp"));
    // setup.py puts the commit of any repository around it into the version.
    build.variables.insert("GIT_CEILING_DIRECTORIES", build.folder);
    if (!build.plan.usesStockEngine())
        return buildFast(build, [&] { prepareSource(source, build); });
    prepareSource(source, build);
    return buildWithPip(build);
}

/// Notes what the wheel in dist/ shows about the package, and returns it with its stamp. Empty if
/// the build has left no wheel.
QString stampedWheel(WheelBuild& build)
{
    const PackagePlan& plan = build.plan;
    Package& package = build.package;
    const QString wheel = entriesOf(build.path("dist"), "*.whl").value(0);
    if (wheel.isEmpty())
        return {};
    // Without a recording, only the wheel tells what was built.
    if (plan.runsOthersCode() && !build.hasAdoptedModules) {
        // The wheel's other libraries need not be modules, unless none is linked with torch.
        const QStringList modules = inspectWheel(wheel, package).built.ops;
        build.adoptModules(modules.isEmpty() ? inspectModulesIn(wheel).keys() : modules,
                           !architecturesInWheel(wheel).isEmpty());
    }
    package.name = packageOfWheel(wheel);
    package.version = fileNameOf(wheel).section('-', 1, 1).section('+', 0, 0);
    build.manifest = manifestOf(plan.asBuilt(package));
    noteParts(package, build.manifest);
    if (plan.runsOthersCode()) {
        build.manifest["architectures"] = arrayOf(architecturesInWheel(wheel));
        build.manifest["cpu_features"] = arrayOf(instructionsAllowedBy(build.compileFlags, build));
    }

    return stampWheel(wheel, build.manifest, build.path("stamped"), plan, build.context);
}

bool hasFailedPart(const PackageResult& result)
{
    return std::ranges::any_of(namesOfFailed(result.ops), [&](const QString& op) {
        return result.package.find(op)->isPart();
    });
}

void buildOnce(const PackagePlan& plan, const QString& source, const Lender& lend,
               JobContext& context, PackageResult& result)
{
    context.startStage(say(Say::PreparingSource, plan.package.title()));
    const ScratchFolder scratch(context);
    WheelBuild build{plan, context, scratch.path(), buildEnvironment(plan, context)};
    build.lend = lend;
    const WheelCache cache(source, build);
    OpFailures failures;
    QString wheel = cache.restore();
    if (wheel.isEmpty()) {
        failures = buildAfresh(source, build);
        wheel = stampedWheel(build);
        if (failures.isEmpty() || !wheel.isEmpty()) {
            OpFailures gaps = gapsIn(wheel, build);
            gaps.insert(failures);
            failures = gaps;
        }
        if (failures.isEmpty()) {
            build.patch = patchOf(build);
            cache.store(wheel);
        }
    }
    result.package = build.package;
    if (build.ops().isEmpty() && plan.package.survey.compiles && !plan.request.setup)
        result.findings << makeFinding(Cause::NoModuleBuiltAsPip);
    result.compileCommands = build.compileCommands;
    result.cures = mapped(build.cures, &Correction::reason);
    result.patch = savePatch(build.patch, build);
    for (const QString& op : build.ops()) {
        result.ops << OpResult{
            op, failures.contains(op) ? OpState::Failed : OpState::Built, {}, failures.value(op)};
        context.report(plan.package.name, result.ops.last());
    }
    if (wheel.isEmpty() || (!failures.isEmpty() && !plan.request.skipFailed) ||
        hasFailedPart(result))
        return;
    const PackagePlan built = plan.asBuilt(build.package);
    result.wheel = withRunTimeNeeds(wheel, cudaLibrariesNeededBy(wheel, built, context),
                                    scratch.path("amended"), built, context);
    result.wheel = failures.isEmpty() ? deliverWheel(result.wheel, build.manifest, built, context)
                                      : deliverWithoutFailed(result, built, context);
}

} // namespace

void buildWheel(const PackagePlan& plan, const QString& source, const Lender& lend,
                JobContext& context, PackageResult& result)
{
    buildOnce(plan, source, lend, context, result);
    PackagePlan rest = plan;
    rest.ops = result.survivors();
    if (!plan.request.skipFailed || !hasFailedPart(result) || rest.ops.isEmpty())
        return;
    // A part cannot be taken out of its module, so that is linked again with the part's stand-in.
    const QList<OpResult> failed = filtered(std::exchange(result.ops, {}), &OpResult::hasFailed);
    buildWheel(rest, source, lend, context, result);
    result.ops += failed;
    result.package.ops +=
        mapped(failed, [&](const OpResult& op) { return *plan.package.find(op.name); });
}

} // namespace opwright
