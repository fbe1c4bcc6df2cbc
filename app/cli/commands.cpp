#include "commands.h"

#include "command_table.h"
#include "core/canary/canary.h"
#include "core/common/parallel.h"
#include "core/common/text.h"
#include "core/discovery/interpreters.h"
#include "core/discovery/machine.h"
#include "core/ide/entries.h"
#include "core/ide/project.h"
#include "core/job/assess.h"
#include "core/job/explain.h"
#include "core/job/recovery.h"
#include "core/report/json.h"
#include "core/report/words.h"
#include "fixing.h"
#include "guide.h"
#include "installing.h"
#include "plain_text.h"
#include "reporting.h"

namespace opwright::cli {
namespace {

Status scan(const Invocation& invocation, Console& console, const CancelToken& cancel)
{
    auto tools = startInParallel([&] { return scanMachine(cancel); });
    const QList<Interpreter> interpreters = findInterpreters(invocation.project, cancel);
    Machine machine = tools.get();
    addToolkitsOf(interpreters, machine, cancel);
    console.answer(describe(interpreters, machine), toJson(interpreters, machine));
    return Status::Done;
}

Status diagnose(const Invocation& invocation, Console& console, const CancelToken& cancel)
{
    const auto [diagnosis, situation] =
        explainLogFile(invocation.operand, invocation.choices.python, cancel);
    Fixer fixer(invocation, console, cancel);
    for (const Finding& finding : diagnosis.findings)
        fixer.applyOne({finding}, situation, {});
    console.answer(describe(diagnosis.findings) + headlineOf(diagnosis),
                   {{"findings", toJson(diagnosis.findings)}, {"lines", diagnosis.lines}});
    return Status::Done;
}

Status check(const Invocation& invocation, Console& console, const CancelToken& cancel)
{
    Fixer fixer(invocation, console, cancel);
    Assessment assessment = fixer.withFixes(assess(invocation.choices, cancel));
    std::optional<OpResult> canary;
    if (invocation.deep)
        canary = testToolchain(assessment, console.observer(), cancel);
    QJsonObject json = toJson(assessment);
    if (canary)
        json["canary"] = toJson(*canary);
    const QString conclusion = assessment.isReady()
                                   ? Text::tr("The chosen ops are ready to build.")
                                   : Text::tr("The chosen ops cannot be built yet.");
    console.answer(describeToolchain(assessment) + describeOps(assessment) +
                       describe(assessment.findingsOfSelection() + assessment.omissions()) +
                       (canary ? canaryText(*canary) + '\n' : "") + conclusion,
                   json);
    return assessment.isReady() && !hasError(assessment.omissions()) ? Status::Done
                                                                     : Status::Failed;
}

Status cache(const Invocation& invocation, Console& console)
{
    if (invocation.operand == "info") {
        const CacheUsage usage = cacheUsage();
        console.answer(describe(usage), toJson(usage));
    } else {
        const qint64 freed = clearCache();
        console.answer(Text::tr("Freed %1.").arg(sizeText(freed)), {{"freed", freed}});
    }
    return Status::Done;
}

Status changeIde(const Invocation& invocation, Console& console)
{
    const Ide ide = invocation.ide == "pycharm" ? Ide::Pycharm : Ide::Vscode;
    const bool wanted = invocation.operand == "install";
    const QList<FileChange> changes =
        ideChanges(ide, wanted, invocation.project.isEmpty() ? "." : invocation.project);
    QString text = describeIdeChanges(ide, wanted, changes);
    if (!changes.isEmpty() && !invocation.dryRun) {
        console.say(std::exchange(text, Text::tr("Done.")));
        requireConsent(invocation, console);
        applyIdeChanges(changes);
    }
    QJsonArray files;
    for (const FileChange& change : changes)
        files << change.path;
    console.answer(text, {{"files", files}});
    return Status::Done;
}

/// Consent covers what was shown, so a command starts again if things changed while it asked.
Status askingAgainIfChanged(Console& console, const std::function<Status()>& command)
{
    while (true) {
        try {
            return command();
        } catch (const Failure& failure) {
            if (failure.finding.cause != "changed-since-review")
                throw;
            console.say(failure.finding.summary + '\n');
        }
    }
}

} // namespace

Status runCommand(Invocation invocation, Console& console, const CancelToken& cancel)
{
    const QString& command = invocation.command;
    if (command == "help" || command == "version") {
        const QString text =
            command == "help" ? helpText(invocation.operand) : "opwright " OPWRIGHT_VERSION;
        console.answer(text, {{"text", text}});
        return Status::Done;
    }
    if (!invocation.project.isEmpty())
        requireProject(invocation.project);
    if (command == "guide")
        return runGuide(console, cancel);
    if (command == "scan")
        return scan(invocation, console, cancel);
    if (command == "cache")
        return cache(invocation, console);

    if (command == "ide")
        return askingAgainIfChanged(console, [&] { return changeIde(invocation, console); });

    Choices& choices = invocation.choices;
    if (!invocation.project.isEmpty()) {
        const bool choosesOps =
            choices.wheel.isEmpty() &&
            QStringList{"check", "build", "install", "report"}.contains(command);
        for (const Finding& finding : chooseForProject(choices, invocation.project, choosesOps)) {
            if (invocation.buildsOrInstalls()) // Before consent is asked for.
                console.say(describe(Findings{finding}).trimmed());
            console.addFinding(finding);
        }
    }
    if (command == "diagnose")
        return diagnose(invocation, console, cancel);
    if (command == "report")
        return runReport(invocation, console, cancel);
    if (command == "check")
        return check(invocation, console, cancel);
    if (command == "verify")
        return conclude(runVerification(choices.python, choices.ops, console.observer(), cancel),
                        console);
    if (command == "rollback")
        return askingAgainIfChanged(console,
                                    [&] { return runRollback(invocation, console, cancel); });
    return askingAgainIfChanged(console, [&] {
        const Choices wanted = command == "rebuild"
                                   ? choicesToRebuild(choices, invocation.namesEngine, cancel)
                                   : choices;
        return reviewAndRun(assess(wanted, cancel), invocation, console, cancel);
    });
}

} // namespace opwright::cli
