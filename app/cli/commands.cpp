#include "commands.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/protocol/json.h"
#include "plain_text.h"

namespace opwright::cli {
namespace {

Status help(Run& run)
{
    const QString text = run.invocation.command == "help" ? helpText(run.invocation.operand)
                                                          : "opwright " OPWRIGHT_VERSION;
    run.console.answer(text, {{"text", text}});
    return Status::Done;
}

Status printCompletion(Run& run)
{
    run.console.answerUnwrapped(completionScript(run.invocation.operand), {});
    return Status::Done;
}

Status scan(Run& run)
{
    const QString& named = run.invocation.project;
    const Inventory inventory = run.engine.scan(named.isEmpty() ? Engine::currentProject() : named);
    run.console.answer(describe(inventory), toJson(inventory));
    return Status::Done;
}

Status diagnose(Run& run)
{
    const auto [diagnosis, situation] =
        run.engine.explainFile(run.invocation.operand, run.invocation.request.python);
    for (const Finding& finding : diagnosis.findings)
        run.engine.fixOne({finding}, situation, run.user);
    run.console.answer(describe(diagnosis.findings) + headlineOf(diagnosis),
                       {{"findings", toJson(diagnosis.findings)}, {"lines", diagnosis.lines}});
    return Status::Done;
}

Status buildOrInstall(Run& run)
{
    Request request = run.invocation.request;
    if (run.invocation.command == "rebuild")
        request = run.engine.requestToRebuild(request, run.invocation.namesEngine);
    if (run.invocation.adds)
        request = run.engine.requestToAdd(request, run.invocation.namesEngine);
    return reviewAndRun(run.engine.settleTarget(run.engine.assess(request), run.user), run);
}

Status cache(Run& run)
{
    if (run.invocation.operand == "info") {
        const CacheUsage usage = run.engine.cacheUsage();
        run.console.answer(describe(usage), toJson(usage));
    } else {
        const qint64 freed = run.engine.clearCache();
        run.console.answer(Text::tr("Freed %1.").arg(sizeText(freed)), {{"freed", freed}});
    }
    return Status::Done;
}

Status changeIde(Run& run)
{
    const Invocation& invocation = run.invocation;
    const IdeChange change = run.engine.ideChangeFor(
        invocation.ide == "pycharm" ? Ide::Pycharm : Ide::Vscode, invocation.operand == "install",
        invocation.project.isEmpty() ? "." : invocation.project);
    QString text = describe(change);
    if (!change.files.isEmpty() && !invocation.dryRun) {
        run.console.say(std::exchange(text, Text::tr("Done.")));
        run.user.requireConsent();
        Engine::apply(change);
    }
    run.console.answer(text, {{"files", arrayOf(change.files, &FileChange::path)}});
    return Status::Done;
}

} // namespace

void chooseTarget(Run& run)
{
    Invocation& invocation = run.invocation;
    if (!invocation.needsTarget && invocation.project.isEmpty())
        return;
    const bool choosesOps =
        !invocation.request.namesPackages() &&
        QStringList{"check", "build", "install", "report"}.contains(invocation.command);
    const Findings findings =
        invocation.needsTarget
            ? run.engine.chooseDefaultTarget(invocation.request, choosesOps)
            : run.engine.chooseForProject(invocation.request, invocation.project, choosesOps);
    // Nothing comes between a command of the user's and its output.
    if (invocation.command == "run" || invocation.command == "env")
        return;
    if (invocation.needsTarget)
        run.console.say(Text::tr("Using %1.").arg(invocation.request.python));
    for (const Finding& finding : findings) {
        if (invocation.buildsOrInstalls()) // Before consent is asked for.
            run.console.say(describe(Findings{finding}).trimmed());
        run.console.addFinding(finding);
    }
}

Status runCommand(Run run)
{
    const Invocation& invocation = run.invocation;
    const QString& command = invocation.command;
    if (!invocation.project.isEmpty())
        requireProject(invocation.project);
    if (!QStringList{"scan", "ide", "check", "setup", "unpin"}.contains(command))
        chooseTarget(run);

    const QMap<QString, Status (*)(Run&)> commands{{"help", help},
                                                   {"version", help},
                                                   {"guide", runGuide},
                                                   {"scan", scan},
                                                   {"cache", cache},
                                                   {"ide", changeIde},
                                                   {"diagnose", diagnose},
                                                   {"report", runReport},
                                                   {"check", runCheck},
                                                   {"setup", runSetup},
                                                   {"unpin", runUnpin},
                                                   {"run", runUsersCommand},
                                                   {"env", printVariables},
                                                   {"verify", runVerify},
                                                   {"rollback", runRollback},
                                                   {"history", runHistory},
                                                   {"completion", printCompletion}};
    Status status = Status::Failed;
    Engine::whileChanging(run.user, [&] { status = commands.value(command, buildOrInstall)(run); });
    return status;
}

} // namespace opwright::cli
