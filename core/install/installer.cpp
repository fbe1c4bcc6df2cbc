#include "installer.h"

#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/common/stored_file.h"
#include "core/common/text.h"
#include "core/compat/package_tools.h"
#include "core/diagnosis/diagnose.h"
#include "core/diagnosis/failure.h"
#include "core/plan/saved_choices.h"
#include "core/process/python_task.h"
#include "distributions.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>
#include <QScopeGuard>

namespace opwright {
namespace {

void requireSuccess(const Outcome& outcome, const QString& what)
{
    if (outcome.succeeded())
        return;
    const QString output = outcome.output.isEmpty() ? outcome.describe() : outcome.output;
    throw Failure(explainFailure(output, "install-failed", {{"what", what}}).first());
}

QString halfMadeMark(const QString& folder)
{
    return folder + "/.opwright-unfinished";
}

bool usesUv(const Command& command, const Environment& environment)
{
    return command.program != environment.python;
}

Command stagingCommand(const Plan& plan, const QString& stage, const QStringList& packages,
                       const ScratchFolder& scratch)
{
    Command command = pipCommand(plan.machine, plan.environment,
                                 QStringList{"--prefix", stage} + packages, scratch);
    // Otherwise pip removes the environment's own copies.
    if (!usesUv(command, plan.environment))
        command.arguments << "--ignore-installed";
    return command;
}

void addChoicesToStage(const Plan& plan, const QString& stage)
{
    for (const QString& packages : stagedPackageFolders(stage)) {
        for (const QString& metadata : distributionsIn(packages).values("deepspeed")) {
            writeStored(metadata + '/' + savedChoicesName, savedChoicesFormat, choicesToSave(plan));
            // Listed, so that pip and uv remove it with the rest.
            const QString entry = QFileInfo(metadata).fileName() + '/' + savedChoicesName + ",,\n";
            writeFile(metadata + "/RECORD", readFile(metadata + "/RECORD") + entry.toUtf8());
        }
    }
}

} // namespace

Command pipCommand(const Machine& machine, const Environment& environment,
                   const QStringList& arguments, const ScratchFolder& scratch)
{
    const QStringList words = pipInstaller(machine, environment);
    Command command{words.first(), words.mid(1), cleanEnvironment(), scratch.path()};
    if (!usesUv(command, environment)) {
        // --no-user overrides a "user = true" in pip's settings.
        command.arguments +=
            QStringList{"--no-user", "--progress-bar", "off", "--no-warn-script-location"};
    } else if (const QString index = command.environment.value("PIP_INDEX_URL");
               !index.isEmpty() && !command.environment.contains("UV_DEFAULT_INDEX")) {
        command.environment.insert("UV_INDEX_URL", index);
    }
    command.arguments += arguments;
    return command;
}

QStringList torchConstraint(const Environment& environment, const ScratchFolder& scratch)
{
    const QString torch = environment.packages.value("torch");
    writeFile(scratch.path("keep.txt"),
              torch.isEmpty() ? QByteArray() : "torch==" + torch.toUtf8());
    return {"--constraint", "keep.txt"};
}

Variables withoutPipSettings(Variables variables)
{
    for (const QString& name : variables.keys()) {
        if (name.startsWith("PIP_"))
            variables.remove(name);
    }
    variables.insert("PIP_CONFIG_FILE", platform::nullDevice());
    variables.insert("PIP_DISABLE_PIP_VERSION_CHECK", "1");
    return variables;
}

bool isHalfMadeEnvironment(const QString& folder)
{
    return !folder.isEmpty() && QFile::exists(halfMadeMark(folder));
}

void createEnvironment(const Plan& plan, JobContext& context)
{
    const QString& folder = plan.environment.prefix;
    const bool existed = QFileInfo::exists(folder);
    // Time has passed since the review, and a failure below empties the folder.
    if (!entriesOf(folder).isEmpty() && !isHalfMadeEnvironment(folder))
        throw badInput("folder-not-empty", {{"path", folder}});
    makeFolder(folder);
    const platform::FolderLock lock(folder);
    if (!lock.isHeld())
        throw Failure(makeFinding("environment-busy", {{"path", folder}}));
    const auto empty = [&] {
        for (const QString& entry : entriesOf(folder)) {
            if (entry != halfMadeMark(folder) && !QFile::remove(entry))
                QDir(entry).removeRecursively();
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

    const ScratchFolder scratch;
    context.startStage(Text::tr("Creating the environment"));
    const Command venv{
        plan.choices.python, {"-m", "venv", folder}, cleanEnvironment(), scratch.path()};
    requireSuccess(context.run(venv), "pip");

    const QString torch = "torch==" + plan.environment.packages["torch"];
    context.startStage(Text::tr("Installing torch"));
    requireSuccess(context.run(pipCommand(plan.machine, plan.environment, {torch}, scratch)),
                   "torch");
    undo.dismiss();
    QFile::remove(halfMadeMark(folder));
}

std::optional<QStringList> resolveRequirements(const Plan& plan, const CancelToken& cancel,
                                               const LineSink& sink)
{
    const ScratchFolder scratch;
    const QStringList specifiers = specifiersOf(plan.requirements);
    Command command = pipCommand(
        plan.machine, plan.environment,
        torchConstraint(plan.environment, scratch) << "--dry-run" << specifiers, scratch);
    if (!usesUv(command, plan.environment))
        command.arguments << "--report"
                          << "report.json";
    const Outcome outcome = runProgram(command, cancel, sink);
    if (!outcome.succeeded() && outcome.output.contains("no such option"))
        return std::nullopt;
    requireSuccess(outcome, specifiers.join(", "));
    QStringList pinned;
    for (const QJsonValue entry : readJson(scratch.path("report.json")).value("install").toArray())
        pinned << entry["metadata"]["name"].toString() +
                      "==" + entry["metadata"]["version"].toString();
    static const QRegularExpression addedByUv(R"(^ \+ (\S+==\S+))",
                                              QRegularExpression::MultilineOption);
    for (const auto& match : addedByUv.globalMatch(outcome.output))
        pinned << match.captured(1);
    return pinned;
}

void installRequirements(const Plan& plan, Transaction& transaction, JobContext& context)
{
    if (plan.requirements.isEmpty())
        return;
    context.startStage(Text::tr("Installing the packages that DeepSpeed needs"));
    const auto pinned = resolveRequirements(plan, context.cancel(),
                                            [&](const QString& line) { context.record(line); });
    if (pinned && pinned->isEmpty())
        return;
    const ScratchFolder scratch;
    const QStringList specifiers = specifiersOf(plan.requirements);
    const QStringList packages = pinned ? QStringList{"--no-deps"} + *pinned : specifiers;
    requireSuccess(context.run(stagingCommand(plan, transaction.beginStage(), packages, scratch)),
                   specifiers.join(", "));
    transaction.swapIn();
}

void installWheel(const Plan& plan, const QString& wheel, Transaction& transaction,
                  JobContext& context)
{
    context.startStage(Text::tr("Installing DeepSpeed"));
    const ScratchFolder scratch;
    const QString stage = transaction.beginStage();
    Command command = stagingCommand(plan, stage, {"--no-index", "--no-deps", wheel}, scratch);
    command.environment = withoutPipSettings(command.environment);
    if (usesUv(command, plan.environment))
        command.arguments += QStringList{"--no-config", "--no-cache"};
    requireSuccess(context.run(command), "DeepSpeed");
    addChoicesToStage(plan, stage);
    context.startStage(Text::tr("Moving it into place"));
    transaction.swapIn();
}

} // namespace opwright
