#include "core/base/files.h"
#include "core/base/shell.h"
#include "core/rules/requirements.h"
#include "core/rules/rules.h"
#include "core/runtime/dependencies.h"
#include "core/runtime/distributions.h"
#include "core/runtime/package_tools.h"
#include "core/runtime/requirement_states.h"
#include "install.h"
#include "resolver.h"
#include "swap.h"

#include <QDir>
#include <QScopeGuard>

namespace opwright {
namespace {

Wish wishOf(const Plan& plan)
{
    Wish wish{.words = mapped(plan.requirements, &Requirement::line),
              .forgone = demandsBrokenByPlan(plan, plan.toolchain, plan.requirements)};
    wish.indexes = plan.project.value_or(Project()).indexes;
    if (plan.choices.goal == Goal::Install)
        wish.forgone += filtered(plan.environment.demands, [&](const Demand& demand) {
            return demand.by == plan.package.name;
        });
    return wish;
}

/// Those that the project takes from one index alone come first, each from there. What they depend
/// on comes with the rest.
QList<Wish> wishesOf(const Plan& plan)
{
    const Wish whole = wishOf(plan);
    const Project project = plan.project.value_or(Project());
    QList<Wish> wishes;
    for (const Requirement& each : plan.requirements) {
        if (project.tiedIndexes.contains(each.name))
            wishes.append(
                {{each.line, "--no-deps"}, false, whole.forgone, project.tiedIndexes[each.name]});
    }
    return wishes << whole;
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

/// What pip would do on one core. As for pip, a file that does not compile is no failure.
void compileBytecode(const Plan& plan, const QString& stage, const ScratchFolder& scratch,
                     const Context& context)
{
    constexpr int mostUseful = 16;
    const QString jobs = QString::number(std::min(plan.jobs, mostUseful));
    for (const QString& folder : stagedPackageFolders(stage)) {
        runProgram({plan.environment.python,
                    {"-B", "-m", "compileall", "-qq", "-j", jobs, folder},
                    context.cleanVariables(),
                    scratch.path()},
                   context.cancel);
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

    QStringList torch = constraintArguments({}, plan.environment, scratch, context)
                        << "torch==" + plan.environment.packages["torch"];
    if (const QString index = plan.environment.torch.value_or(TorchBuild()).index; !index.isEmpty())
        torch += QStringList{"--extra-index-url", index};
    context.startStage(say(Say::InstallingTorch));
    requireSuccess(context.run(pipCommand(plan.machine, plan.environment, torch, scratch, context)),
                   "torch");
    undo.dismiss();
    QFile::remove(halfMadeMark(folder));
}

QStringList resolveRequirements(const Plan& plan, const Context& context)
{
    QList<Wish> wishes = wishesOf(plan);
    // Until those are installed, the other indexes must not be asked for them.
    Wish& whole = wishes.last();
    for (const Wish& tied : wishes.first(wishes.size() - 1))
        whole.words.removeAll(tied.words.first());
    wishes.removeIf([](const Wish& wish) { return wish.words.isEmpty(); });
    return concatenated(wishes, [&](const Wish& wish) { return resolve(wish, plan, context); });
}

void installRequirements(const Plan& plan, Transaction& transaction, JobContext& context)
{
    if (plan.requirements.isEmpty())
        return;
    context.startStage(say(Say::InstallingRequirements, plan.package.title));
    for (const Wish& wish : wishesOf(plan))
        installWish(wish, plan, transaction, context);
}

Findings installLateRequirements(Plan plan, const QStringList& lines, Transaction& transaction,
                                 JobContext& context)
{
    const QMap<QString, QString>& present = plan.environment.packages;
    const QStringList shown = mapped(plan.requirements, &Requirement::name);
    const QList<Requirement> all(lines.begin(), lines.end());
    const RequirementStates states =
        statesOf(all, plan.environment.python, plan.environment, context);
    const QList<Requirement> unmet =
        filtered(unmetAmong(all, states, plan.environment),
                 [&](const Requirement& each) { return !shown.contains(each.name); });
    const auto warning = [&](const QList<Requirement>& left, const Phrase& reason) {
        return makeFinding(
            Cause::RequirementsLeft,
            fact::packages(shownRequirements(left)) + fact::reason(reason) +
                fact::needed(commandLine(shownRequirements(left), plan.machine.shell)));
    };
    const auto needsOtherVersion = [&](const Requirement& each) {
        return present.contains(each.name) && !satisfies(present[each.name], each.specifier);
    };
    Findings findings = unmetTorchRequirements(all, states, plan.environment);
    if (const QList<Requirement> older = filtered(unmet, needsOtherVersion); !older.isEmpty())
        findings << warning(older, say(Say::WouldReplace));
    plan.requirements = filtered(unmet, std::not_fn(needsOtherVersion));
    if (plan.requirements.isEmpty())
        return findings;
    // The review could not name them, so nothing that the user has may make way for them.
    const auto replaces = [&](const QString& pin) {
        return present.contains(Requirement(pin).name);
    };
    const auto failure = failureOf([&] {
        if (std::ranges::any_of(resolveRequirements(plan, context), replaces))
            findings << warning(plan.requirements, say(Say::WouldReplace));
        else
            installRequirements(plan, transaction, context);
    });
    // A swap that has stopped half way cannot be built upon.
    if (failure &&
        (failure->finding.is(Cause::ChangedSinceReview) || failure->finding.is(Cause::DiskFull) ||
         failure->finding.cause == Cause::InstallFailedFile))
        throw Failure(*failure);
    if (failure)
        findings << warning(plan.requirements, say(Say::InstallerFailed));
    return findings;
}

void installWheel(const Plan& plan, const QString& wheel, Transaction& transaction,
                  JobContext& context)
{
    context.startStage(say(Say::InstallingPackage, plan.package.title));
    const ScratchFolder scratch(context);
    const QString stage = transaction.beginStage();
    // By name, as `pip freeze` would otherwise give a path in the cache.
    QStringList parts = QFileInfo(wheel).fileName().split('-');
    // Some publishers add to the version in the file's name alone, and pip then passes it over.
    if (plan.wheel && plan.package.isExtension && wheel == plan.choices.wheel)
        parts[1] = plan.wheel->built.version;
    const QString name = parts.join('-');
    writeScratchFile(scratch.path("wheel/" + name), readFile(wheel));
    const QStringList words{"--no-index", "--no-deps", "--find-links", "wheel",
                            plan.package.name + "==" + name.section('-', 1, 1)};
    Command command = stagingCommand(plan, stage, words, scratch, context);
    command.environment = withoutPipSettings(command.environment);
    const bool isUv = usesUv(command, plan.environment);
    command.arguments +=
        isUv ? QStringList{"--no-config", "--no-cache"} : QStringList{"--no-compile"};
    requireSuccess(context.run(command), plan.package.title);
    if (!isUv)
        compileBytecode(plan, stage, scratch, context);
    addChoicesToStage(plan, stage);
    context.startStage(say(Say::MovingIntoPlace));
    transaction.swapIn();
}

} // namespace opwright
