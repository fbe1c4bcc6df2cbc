#include "stock_engine.h"

#include "compiler_errors.h"
#include "core/catalog/catalog.h"
#include "core/common/text.h"
#include "core/diagnosis/diagnose.h"
#include "core/diagnosis/failure.h"
#include "core/install/installer.h"

#include <QRegularExpression>

namespace opwright {
namespace {

void appendTo(Variables& variables, const QString& name, const QString& words)
{
    variables.insert(name, (variables.value(name) + ' ' + words).trimmed());
}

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
        appendTo(variables, "LDFLAGS", posixCommandLine(linkFlags << "-Wl,--pop-state"));
    }
    for (const Correction& correction : plan.corrections) {
        for (const auto& [name, value] : correction.stockVariables.asKeyValueRange())
            appendTo(variables, name, value);
    }
    return variables;
}

} // namespace

OpFailures buildWithPip(const Workshop& workshop)
{
    const Plan& plan = workshop.plan;
    JobContext& context = workshop.context;
    context.startStage(Text::tr("Compiling with pip"));
    const Command pip{plan.environment.python,
                      {"-m", "pip", "wheel", "--verbose", "--no-build-isolation", "--no-deps",
                       "--no-index", "--no-cache-dir", "--wheel-dir", "dist", "./src"},
                      stockEnvironment(workshop),
                      workshop.folder};
    context.record("$ " + commandLine(QStringList{pip.program} + pip.arguments));

    QString current;
    QString currentOutput;
    CompileProgress progress;
    const auto follow = [&](const QString& rawLine) {
        const QString line = withLastingPaths(rawLine, workshop);
        static const QRegularExpression started(R"(^\s*building '([\w.]+)' extension)");
        const bool compilingEnded = line.trimmed().startsWith("running install");
        const Op* op = catalog().findByModule(started.match(line).captured(1));
        if (!current.isEmpty() && (op || compilingEnded)) {
            progress.fractionByOp[current] = 1;
            progress.fraction += 1.0 / static_cast<double>(plan.ops.size());
            context.report(progress);
        }
        if (op || compilingEnded) {
            current = op ? op->name : QString();
            currentOutput.clear();
        }
        currentOutput += line + '\n';
        context.log(line, current);
    };
    if (runProgram(pip, context.cancel(), follow).succeeded())
        return {};

    const Findings findings = explainFailure(
        currentOutput, current.isEmpty() ? "build-failed" : "compile-failed", {{"op", current}});
    if (current.isEmpty())
        throw Failure(findings.first());

    OpFailures failures{{current, findings}};
    for (const QString& op : plan.ops) {
        if (op != current && !progress.fractionByOp.contains(op))
            failures[op] = {makeFinding("op-not-reached", {{"op", op}, {"failed", current}})};
    }
    return failures;
}

} // namespace opwright
