#include "stock_engine.h"

#include "compiler_shims.h"
#include "core/base/shell.h"
#include "core/base/text.h"
#include "core/diagnosis/diagnosis.h"
#include "core/python/package_tools.h"
#include "core/toolchain/commands.h"
#include "core/wheels/inspect.h"
#include "own_build.h"
#include "source_edits.h"

namespace opwright {
namespace {

Variables stockEnvironment(const WheelBuild& build)
{
    const PackagePlan& plan = build.plan;
    Variables variables = withoutPipSettings(build.variables);
    variables.insert("MAX_JOBS", QString::number(plan.jobs));
    QStringList linkFlags;
    for (const QString& op : plan.ops)
        linkFlags += correctedLinkFlags(plan, op, plan.package.find(op)->module);
    if (!linkFlags.isEmpty()) {
        // LDFLAGS come before the objects, where the linker would find a library unneeded.
        linkFlags.prepend("-Wl,--push-state,--no-as-needed");
        variables.appendWords({{"LDFLAGS", posixCommandLine(linkFlags << "-Wl,--pop-state")}});
    }
    for (const Correction& correction : plan.corrections + build.cures) {
        variables.appendWords(correction.stockVariables);
        if (const QStringList folders = includeDirsOf(correction, plan.toolchain, build.context);
            !folders.isEmpty())
            variables.prependPaths(plan.toolchain.forWindows ? "INCLUDE" : "CPATH", folders);
    }
    // torch writes ninja's file in the code page, and ninja reads it as UTF-8.
    if (!isAscii(build.folder + plan.environment.prefix))
        variables.insert("PYTHONUTF8", "1");
    variables.insert("CMAKE_BUILD_PARALLEL_LEVEL", QString::number(plan.jobs));
    return variables;
}

/// Returns whether it is worth another try.
bool applyCure(const QString& errors, WheelBuild& build)
{
    const QString copy = build.path("src");
    bool helps = false;
    for (const Correction& cure : build.plan.curesFor(errors)) {
        const auto edit = [&](const QString& name) {
            return editFile(copy, name, cure.edits, errors);
        };
        const bool isNew = !mapped(build.cures, &Correction::id).contains(cure.id);
        const bool hasFlags = !cure.replacedFlags.isEmpty() || !cure.stockVariables.isEmpty() ||
                              !cure.folders.isEmpty();
        if ((isNew && hasFlags) ||
            (!build.hasRunOutOfEdits() && !filtered(filesOfCopy(copy), edit).isEmpty())) {
            build.noteCure(cure);
            helps = true;
        }
        if (helps && cure.comesAlone())
            break;
    }
    build.tries += helps ? 1 : 0;
    return helps;
}

/// Null for a package that is built whole, which fails as a whole, and for a part of a module,
/// which the output does not name.
const Op* opBegunBy(const QString& line, const Package& package)
{
    static const QRegularExpression started(R"(^\s*building '([\w.]+)' extension)");
    const Op* op =
        package.choosesOps() ? package.findByModule(started.match(line).captured(1)) : nullptr;
    return op && op->isPart() ? nullptr : op;
}

/// Stops at the first op that fails. `skipped` are the plan's ops that have failed before.
OpFailures runOnce(WheelBuild& build, const OwnBuild& run, const QStringList& skipped)
{
    const PackagePlan& plan = build.plan;
    JobContext& context = build.context;
    context.startStage(say(Say::CompilingWithPip, plan.package.title()));
    const CompilerShims shims(build);
    Variables variables = shims.leadingHere(stockEnvironment(build));
    for (const QString& op : skipped)
        variables.insert(plan.package.find(op)->buildVariable, "0");

    QString errors;
    QString current;
    QString currentOutput;
    CompileProgress progress{
        .ops = mapped(plan.ops, [](const QString& op) { return OpProgress{.op = op}; })};
    QStringList compiled;
    const auto follow = [&](const QString& rawLine) {
        const QString line = withLastingPaths(rawLine, build);
        const bool compilingEnded = line.trimmed().startsWith("running install");
        const Op* op = opBegunBy(line, plan.package);
        if (!current.isEmpty() && (op || compilingEnded)) {
            compiled << current;
            for (OpProgress& each : progress.ops)
                each.fraction = compiled.contains(each.op) ? 1 : 0;
            progress.fraction += 1.0 / static_cast<double>(plan.ops.size());
            context.report(plan.package.name, progress);
        }
        if (op || (compilingEnded && plan.package.choosesOps())) {
            current = op ? op->name : QString();
            currentOutput.clear();
        }
        currentOutput += line + '\n';
        // A command has words such as -Werror and -std=c++17, which are no sign of a fault.
        if (!rawLine.contains(" -o "))
            errors += rawLine + '\n';
        context.log(line, current);
    };
    // The package's own build starts as many compilers as there are jobs.
    const bool succeeded = [&] {
        const auto cores = context.takeCores(1);
        return run(variables, follow);
    }();
    build.compileFlags = shims.processorFlags();
    shims.recordShortcuts(context);
    if (succeeded) {
        for (OpProgress& each : progress.ops)
            each.fraction = 1;
        progress.fraction = 1;
        context.report(plan.package.name, progress);
        return {};
    }
    if (applyCure(errors, build))
        return runOnce(build, run, skipped);

    if (current.isEmpty())
        throw Failure(failureOfScript({.output = currentOutput}, Cause::BuildFailed, {}, plan));
    OpFailures failures{{current, explainFailure({.output = currentOutput}, Cause::CompileFailed,
                                                 fact::op(current), build.plan.package)}};
    for (const QString& op : plan.ops) {
        if (!plan.request.skipFailed && op != current && !compiled.contains(op))
            failures[op] = {makeFinding(Cause::OpNotReached, fact::op(op) + fact::failed(current))};
    }
    return failures;
}

OpFailures buildSkippingFailed(WheelBuild& build, const OwnBuild& run)
{
    OpFailures failures;
    // setuptools finds in the source's build folder what it has compiled, and goes on from there.
    while (true) {
        const qsizetype before = failures.size();
        failures.insert(runOnce(build, run, failures.keys()));
        if (!build.plan.request.skipFailed || failures.size() == before ||
            failures.size() == build.plan.ops.size())
            return failures;
    }
}

} // namespace

OpFailures buildWithPip(WheelBuild& build)
{
    const PackagePlan& plan = build.plan;
    QStringList words{"-m",
                      "pip",
                      "wheel",
                      "--verbose",
                      "--no-build-isolation",
                      "--no-deps",
                      "--no-index",
                      "--no-cache-dir",
                      "--wheel-dir",
                      "dist",
                      "./src/" + plan.package.origin.subdirectory};
    // Otherwise pip before 25.3 cleans up after a failure, and the next try compiles all again.
    if (plan.request.skipFailed)
        words << "--use-pep517";
    return buildByOwnMeans(build, [&](const Variables& variables, const LineSink& sink) {
        const QString& python = plan.environment.python;
        build.context.record("$ " + commandLine(QStringList{python} + words));
        return runProgram({python, words, variables, build.folder}, build.context.cancel, sink)
            .succeeded();
    });
}

OpFailures buildByOwnMeans(WheelBuild& build, const OwnBuild& run)
{
    OpFailures failures = buildSkippingFailed(build, run);
    const PackagePlan& plan = build.plan;
    if (!failures.isEmpty() || !plan.runsOthersCode())
        return failures;
    // A package that lists architectures of its own takes no notice of the chosen ones.
    const QString wheel = entriesOf(build.path("dist"), "*.whl").value(0);
    const QStringList built = architecturesInWheel(wheel);
    const QStringList lacking = notCoveredBy(built, plan.toolchain.architectures);
    if (built.isEmpty() || lacking.isEmpty())
        return {};
    build.context.log(say(Say::AddingArchitectures, lacking));
    build.variables.appendWords(
        {{"NVCC_APPEND_FLAGS", concatenated(lacking, gencodeFlags).join(' ')}});
    removeEntry(wheel);
    for (const QString& made : entriesOf(build.sourceFolder() + "/build", "*.*-*"))
        removeEntry(made);
    return buildSkippingFailed(build, run);
}
} // namespace opwright
