#include "installer.h"

#include "core/formats/distributions.h"
#include "core/projects/saved_choices.h"
#include "core/python/package_tools.h"
#include "core/store/stored_file.h"
#include "resolver.h"
#include "swap.h"

#include <QDir>
#include <QJsonDocument>
#include <QScopeGuard>

namespace opwright {
namespace {

void addToStagedMetadata(const PackagePlan& plan, const QString& stage, const QString& name,
                         const QJsonObject& content)
{
    for (const QString& packages : stagedPackageFolders(stage)) {
        for (const QString& metadata : distributionsIn(packages).values(plan.package.name)) {
            writeFile(metadata + '/' + name, QJsonDocument(content).toJson());
            // Listed, so that pip and uv remove it with the rest.
            const QString entry = fileNameOf(metadata) + '/' + name + ",,\n";
            writeFile(metadata + "/RECORD", readFile(metadata + "/RECORD") + entry.toUtf8());
        }
    }
}

/// As pip notes an editable install, which is how other tools know it.
void noteCheckoutInStage(const PackagePlan& plan, const QString& stage)
{
    const QJsonObject noted{
        {"url", QUrl::fromLocalFile(plan.package.origin.checkout()).toString(QUrl::FullyEncoded)},
        {"dir_info", QJsonObject{{"editable", true}}}};
    addToStagedMetadata(plan, stage, "direct_url.json", noted);
}

} // namespace

void compileBytecode(const Situation& situation, const QString& stage, const Context& context)
{
    constexpr int mostUseful = 16;
    const int chosen = situation.request.tools.jobs;
    const QString jobs = QString::number(
        std::min(chosen > 0 ? chosen : situation.machine.resources.cores, mostUseful));
    for (const QString& folder : stagedPackageFolders(stage)) {
        runProgram({situation.environment.python,
                    {"-B", "-m", "compileall", "-qq", "-j", jobs, folder},
                    context.cleanVariables(),
                    QDir::rootPath()},
                   context.cancel);
    }
}

void fillNewEnvironment(const QString& folder, const std::function<void()>& fill)
{
    const bool existed = pathExists(folder);
    // Time has passed since the review, and a failure below empties the folder.
    if (!entriesOf(folder).isEmpty() && !pathExists(halfMadeMark(folder)))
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

    fill();
    undo.dismiss();
    QFile::remove(halfMadeMark(folder));
}

void createEnvironment(const Situation& situation, JobContext& context)
{
    const QString& folder = situation.environment.prefix;
    fillNewEnvironment(folder, [&] {
        const ScratchFolder scratch(context);
        context.startStage(say(Say::CreatingEnvironment));
        const Command venv{situation.request.python,
                           {"-m", "venv", folder},
                           context.cleanVariables(),
                           scratch.path()};
        requireSuccess(context.run(venv), "pip");

        QStringList torch = constraintArguments({}, situation.environment, scratch, context)
                            << "torch==" + situation.environment.packages["torch"];
        if (const QString index = situation.environment.torch.value().index; !index.isEmpty())
            torch += QStringList{"--extra-index-url", index};
        context.startStage(say(Say::InstallingTorch));
        requireSuccess(context.run(pipCommand(situation.machine, situation.environment, torch,
                                              scratch, context)),
                       "torch");
    });
}

void installWheel(const PackagePlan& plan, const QString& wheel, Transaction& transaction,
                  JobContext& context)
{
    context.startStage(say(Say::InstallingPackage, plan.package.title()));
    const ScratchFolder scratch(context);
    const QString stage = transaction.beginStage();
    // By name, as `pip freeze` would otherwise give a path in the cache.
    QStringList parts = fileNameOf(wheel).split('-');
    // Some publishers add to the version in the file's name alone, and pip then passes it over.
    if (plan.wheel && wheel == plan.wheelFile())
        parts[1] = plan.wheel->built.version;
    const QString name = parts.join('-');
    makeFolder(scratch.path("wheel"));
    if (!QFile::copy(wheel, scratch.path("wheel/" + name)))
        throw writeError(scratch.path("wheel"));
    const QStringList words{"--no-index", "--no-deps", "--find-links", "wheel",
                            plan.package.name + "==" + name.section('-', 1, 1)};
    Command command = stagingCommand(plan, stage, words, scratch, context);
    command.environment = withoutPipSettings(command.environment);
    const bool isUv = usesUv(command, plan.environment);
    command.arguments +=
        isUv ? QStringList{"--no-config", "--no-cache"} : QStringList{"--no-compile"};
    requireSuccess(context.run(command), plan.package.title());
    if (!isUv)
        compileBytecode(plan, stage, context);
    QJsonObject choices = choicesToSave(plan);
    choices["format"] = savedChoicesFormat;
    addToStagedMetadata(plan, stage, savedChoicesName, choices);
    if (plan.supply() == Supply::Editable)
        noteCheckoutInStage(plan, stage);
    context.startStage(say(Say::MovingIntoPlace, plan.package.title()));
    transaction.swapIn(plan.package.name);
}

} // namespace opwright
