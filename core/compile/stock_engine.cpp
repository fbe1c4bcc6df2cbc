#include "compile.h"
#include "core/base/shell.h"
#include "core/base/text.h"
#include "core/diagnosis/diagnosis.h"
#include "core/runtime/package_tools.h"

namespace opwright {
namespace {

Variables stockEnvironment(const Workshop& workshop)
{
    const Plan& plan = workshop.plan;
    Variables variables = withoutPipSettings(workshop.variables);
    variables.insert("MAX_JOBS", QString::number(plan.jobs));
    QStringList linkFlags;
    for (const QString& op : plan.ops)
        linkFlags += correctedLinkFlags(plan, op);
    if (!linkFlags.isEmpty()) {
        // LDFLAGS come before the objects, where the linker would find a library unneeded.
        linkFlags.prepend("-Wl,--push-state,--no-as-needed");
        variables.appendWords({{"LDFLAGS", posixCommandLine(linkFlags << "-Wl,--pop-state")}});
    }
    for (const Correction& correction : plan.corrections)
        variables.appendWords(correction.stockVariables);
    // torch writes ninja's file in the code page, and ninja reads it as UTF-8.
    if (!isAscii(workshop.folder + plan.environment.prefix))
        variables.insert("PYTHONUTF8", "1");
    variables.insert("CMAKE_BUILD_PARALLEL_LEVEL", QString::number(plan.jobs));
    return variables;
}

/// Stops at the first op that fails. `skipped` are the plan's ops that have failed before.
OpFailures runPip(const Workshop& workshop, const QStringList& skipped)
{
    const Plan& plan = workshop.plan;
    JobContext& context = workshop.context;
    context.startStage(say(Say::CompilingWithPip));
    Command pip{plan.environment.python,
                {"-m", "pip", "wheel", "--verbose", "--no-build-isolation", "--no-deps",
                 "--no-index", "--no-cache-dir", "--wheel-dir", "dist",
                 "./src/" + plan.package.source.subdirectory},
                stockEnvironment(workshop),
                workshop.folder};
    // Otherwise pip before 25.3 cleans up after a failure, and the next try compiles all again.
    if (plan.choices.skipFailed)
        pip.arguments << "--use-pep517";
    for (const QString& op : skipped)
        pip.environment.insert(workshop.plan.package.find(op)->buildVariable, "0");
    context.record("$ " + commandLine(QStringList{pip.program} + pip.arguments));

    QString current;
    QString currentOutput;
    CompileProgress progress;
    const auto follow = [&](const QString& rawLine) {
        const QString line = withLastingPaths(rawLine, workshop);
        static const QRegularExpression started(R"(^\s*building '([\w.]+)' extension)");
        const bool compilingEnded = line.trimmed().startsWith("running install");
        // pip stops at an extension's first failure, which is then the whole build's.
        const Op* op = plan.package.isExtension
                           ? nullptr
                           : plan.package.findByModule(started.match(line).captured(1));
        if (!current.isEmpty() && (op || compilingEnded)) {
            progress.fractionByOp[current] = 1;
            progress.fraction += 1.0 / static_cast<double>(plan.ops.size());
            context.report(progress);
        }
        if (op || (compilingEnded && !plan.package.isExtension)) {
            current = op ? op->name : QString();
            currentOutput.clear();
        }
        currentOutput += line + '\n';
        context.log(line, current);
    };
    if (runProgram(pip, context.cancel, follow).succeeded())
        return {};

    if (current.isEmpty())
        throw Failure(explainFailure({.output = currentOutput}, Cause::BuildFailed, Known<>(),
                                     workshop.plan.package)
                          .first());
    OpFailures failures{{current, explainFailure({.output = currentOutput}, Cause::CompileFailed,
                                                 fact::op(current), workshop.plan.package)}};
    for (const QString& op : plan.ops) {
        if (!plan.choices.skipFailed && op != current && !progress.fractionByOp.contains(op))
            failures[op] = {makeFinding(Cause::OpNotReached, fact::op(op) + fact::failed(current))};
    }
    return failures;
}

} // namespace

OpFailures buildWithPip(const Workshop& workshop)
{
    OpFailures failures;
    // setuptools finds in the source's build folder what it has compiled, and goes on from there.
    while (true) {
        const qsizetype before = failures.size();
        failures.insert(runPip(workshop, failures.keys()));
        if (!workshop.plan.choices.skipFailed || failures.size() == before ||
            failures.size() == workshop.plan.ops.size())
            return failures;
    }
}

} // namespace opwright
