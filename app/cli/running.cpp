#include "commands.h"
#include "core/base/json_values.h"
#include "core/base/shell.h"
#include "core/wording/wording.h"
#include "plain_text.h"

namespace opwright::cli {
namespace {

/// A command may need none of the tools that have a fault, so a fault stops nothing.
Assessment toolsForCommands(Run& run)
{
    Request request = run.invocation.request;
    request.goal = Goal::Run;
    Assessment assessment = run.engine.mend(run.engine.assess(request), run.user);
    Findings problems = errorsAmong(assessment.findingsOfSelection());
    for (Finding& problem : problems)
        problem.severity = Severity::Warning;
    if (!problems.isEmpty())
        run.console.say(describe(problems).trimmed());
    return assessment;
}

} // namespace

Status runUsersCommand(Run& run)
{
    const CommandResult result = run.engine.runCommand(toolsForCommands(run), run.invocation.words);
    if (!result.findings.isEmpty())
        run.console.say('\n' + describe(run.engine.forThisHost(result.findings)).trimmed());
    if (result.signal > 0)
        platform::endBySignal(result.signal);
    // The command's own status goes to the shell as it is.
    std::exit(result.status);
}

Status printVariables(Run& run)
{
    const Assessment assessment = toolsForCommands(run);
    const QMap<QString, QString> variables = run.engine.variablesFor(assessment);
    const QStringList lines = mapped(variables.keys(), [&](const QString& name) {
        return variableCommand(name, variables[name], assessment.common().machine.shell);
    });
    run.console.answerForShell(lines.join('\n'), {{"variables", objectOf(variables)}});
    return Status::Done;
}

} // namespace opwright::cli
