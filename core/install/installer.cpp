#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/diagnosis/diagnosis.h"
#include "core/rules/rules.h"
#include "core/runtime/distributions.h"
#include "core/runtime/package_tools.h"
#include "install.h"
#include "swap.h"

#include <QDir>
#include <QScopeGuard>

namespace opwright {
namespace {

void requireSuccess(const ProcessResult& outcome, const QString& what)
{
    if (!outcome.succeeded())
        throw Failure(explainFailure(outcome, Cause::InstallFailed, fact::what(what), {}).first());
}

bool usesUv(const Command& command, const Environment& environment)
{
    return command.program != environment.python;
}

Command stagingCommand(const Plan& plan, const QString& stage, const QStringList& packages,
                       const ScratchFolder& scratch, const Context& context)
{
    // Before Python 3.10, pip reads C:/a as C:a, which starts at the current folder.
    const QStringList prefix{"--prefix", QDir::toNativeSeparators(stage)};
    Command command =
        pipCommand(plan.machine, plan.environment, prefix + packages, scratch, context);
    // Otherwise pip removes the environment's own copies.
    if (!usesUv(command, plan.environment))
        command.arguments << "--ignore-installed";
    return command;
}

void addChoicesToStage(const Plan& plan, const QString& stage)
{
    for (const QString& packages : stagedPackageFolders(stage)) {
        for (const QString& metadata : distributionsIn(packages).values(plan.package.name)) {
            writeStored(metadata + '/' + savedChoicesName, savedChoicesFormat, choicesToSave(plan));
            // Listed, so that pip and uv remove it with the rest.
            const QString entry = QFileInfo(metadata).fileName() + '/' + savedChoicesName + ",,\n";
            writeFile(metadata + "/RECORD", readFile(metadata + "/RECORD") + entry.toUtf8());
        }
    }
}

} // namespace

void createEnvironment(const Plan& plan, JobContext& context)
{
    const QString& folder = plan.environment.prefix;
    const bool existed = QFileInfo::exists(folder);
    // Time has passed since the review, and a failure below empties the folder.
    if (!entriesOf(folder).isEmpty() && !QFile::exists(halfMadeMark(folder)))
        throw badInput(Cause::FolderNotEmpty, fact::path(folder));
    makeFolder(folder);
    const platform::FolderLock lock(folder);
    if (!lock.isHeld())
        throw Failure(Cause::EnvironmentBusy, fact::path(folder));
    const auto empty = [&] {
        for (const QString& entry : entriesOf(folder)) {
            if (entry != halfMadeMark(folder))
                removeEntry(entry);
        }
    };
    writeFile(halfMadeMark(folder), {});
    empty();
    auto undo = qScopeGuard([&] {
        empty();
        QFile::remove(halfMadeMark(folder));
        if (!existed)
            QDir().rmdir(folder);
    });

    const ScratchFolder scratch(context);
    context.startStage(say(Say::CreatingEnvironment));
    const Command venv{
        plan.choices.python, {"-m", "venv", folder}, context.cleanVariables(), scratch.path()};
    requireSuccess(context.run(venv), "pip");

    QStringList torch{"torch==" + plan.environment.packages["torch"]};
    if (const QString index = plan.environment.torch.value_or(TorchBuild()).index; !index.isEmpty())
        torch += QStringList{"--extra-index-url", index};
    context.startStage(say(Say::InstallingTorch));
    requireSuccess(context.run(pipCommand(plan.machine, plan.environment, torch, scratch, context)),
                   "torch");
    undo.dismiss();
    QFile::remove(halfMadeMark(folder));
}

std::optional<QStringList> resolveRequirements(const Plan& plan, const Context& context,
                                               const LineSink& sink)
{
    const ScratchFolder scratch(context);
    const QStringList specifiers = specifiersOf(plan.requirements);
    Command command = pipCommand(
        plan.machine, plan.environment,
        torchConstraint(plan.environment, scratch) << "--dry-run" << specifiers, scratch, context);
    if (!usesUv(command, plan.environment))
        command.arguments << "--report"
                          << "report.json";
    const ProcessResult outcome = runProgram(command, context.cancel, sink);
    if (!outcome.succeeded() && outcome.output.contains("no such option"))
        return std::nullopt;
    requireSuccess(outcome, specifiers.join(", "));
    QStringList pinned;
    for (const QJsonValue entry : readJson(scratch.path("report.json")).value("install").toArray())
        pinned << entry["metadata"]["name"].toString() +
                      "==" + entry["metadata"]["version"].toString();
    // What uv would add.
    return pinned + allCaptured(outcome.output, R"(^ \+ (\S+==\S+))");
}

void installRequirements(const Plan& plan, Transaction& transaction, JobContext& context)
{
    if (plan.requirements.isEmpty())
        return;
    context.startStage(say(Say::InstallingRequirements));
    const auto pinned = resolveRequirements(plan, context, context.recordSink());
    if (pinned && pinned->isEmpty())
        return;
    const ScratchFolder scratch(context);
    const QStringList specifiers = specifiersOf(plan.requirements);
    const QStringList packages = pinned ? QStringList{"--no-deps"} + *pinned : specifiers;
    requireSuccess(
        context.run(stagingCommand(plan, transaction.beginStage(), packages, scratch, context)),
        specifiers.join(", "));
    transaction.swapIn();
}

void installWheel(const Plan& plan, const QString& wheel, Transaction& transaction,
                  JobContext& context)
{
    context.startStage(say(Say::InstallingPackage));
    const ScratchFolder scratch(context);
    const QString stage = transaction.beginStage();
    Command command =
        stagingCommand(plan, stage, {"--no-index", "--no-deps", wheel}, scratch, context);
    command.environment = withoutPipSettings(command.environment);
    if (usesUv(command, plan.environment))
        command.arguments += QStringList{"--no-config", "--no-cache"};
    requireSuccess(context.run(command), plan.package.title);
    addChoicesToStage(plan, stage);
    context.startStage(say(Say::MovingIntoPlace));
    transaction.swapIn();
}

} // namespace opwright
