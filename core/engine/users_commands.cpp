#include "core/diagnosis/diagnosis.h"
#include "core/packages/recipes.h"
#include "core/rules/fix_facts.h"
#include "core/rules/planning.h"
#include "core/rules/validation.h"
#include "core/toolchain/run_variables.h"
#include "core/verify/run_time_compilers.h"
#include "engine.h"
#include "inspection.h"
#include "trials.h"

#include <QBuffer>
#include <QStandardPaths>

namespace opwright {

Assessment Engine::assessForCommands(Request request, const Context& context) const
{
    Situation situation = m_probed->recall({"environment", request.python, {}, {}},
                                           [&] { return inspectEnvironment(request, context); });
    // torch's own builds need its real headers, and so a compiler that is like torch's.
    situation.machine.portable.reset();
    if (request.tools.architectures.isEmpty() && request.tools.accelerator != Accelerator::Cpu &&
        !situation.environment.torchCuda().isNull())
        request.tools.architectures = situation.machine.variables.architectures;
    situation.package = packageFrom({}, {.name = "command", .hasKernels = true}, context);
    situation.package.requirements.clear();
    situation.request = request;
    validate(request.tools, {}, situation.package);
    inspectChosenTools(situation, request.tools, context, *m_probed);
    PackageAssessment judged = judgeWithTrials(situation, context, *m_probed, {});
    if (!situation.environment.hasWorkingNinja)
        judged.withdrawReadiness(
            withFacts({makeFinding(Cause::NinjaMissing)}, fixFactsOf(situation, judged.toolchain)));
    return {{judged}};
}

QMap<QString, QString> Engine::variablesFor(const Assessment& assessment) const
{
    return variablesForCommands(makePlan(assessment).packages.first(), newContext());
}

CommandResult Engine::runCommand(const Assessment& assessment, const QStringList& words) const
{
    // The lock keeps the cache, with the tools in it, from being cleared while the command runs.
    const Context context = newContext();
    Variables variables = context.variables;
    variables.insert(variablesFor(assessment));
    const QString program =
        QDir::fromNativeSeparators(words.first()).contains('/')
            ? absolutePath(words.first())
            : QStandardPaths::findExecutable(
                  words.first(),
                  variables.value("PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts));
    // These are the statuses that shells have for it.
    if (!isProgram(program))
        return {pathExists(program) ? 126 : 127,
                0,
                {makeFinding(Cause::CommandNotFound, fact::name(words.first()))}};
    platform::AttachedRun run = platform::runAttached(program, words.mid(1), variables);
    CommandResult result{run.status, run.signal};
    if (run.status == 0 || run.wasInterrupted)
        return result;
    QBuffer output(&run.output);
    output.open(QIODevice::ReadOnly);
    // Output that is no text has no explanation.
    failureOf([&] {
        const Findings found =
            with(CancelToken::never())
                .explain(output, words.first(), assessment.common().environment.python)
                .diagnosis.findings;
        result.findings = filtered(
            errorsAmong(found), [](const Finding& each) { return !each.is(Cause::UnknownError); });
    });
    return result;
}

QList<RunTimeCompiler> Engine::runTimeCompilers(const QString& python) const
{
    const Context context = newContext();
    const Situation here = m_probed->recall({"environment", python, {}, {}}, [&] {
        return inspectEnvironment({.python = python}, context);
    });
    return tryRunTimeCompilers(here.environment, here.machine, context);
}

} // namespace opwright
