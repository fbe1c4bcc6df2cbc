#include "core/base/shell.h"
#include "project_words.h"
#include "wording.h"

namespace opwright {
namespace {

QList<Fix> trainingStepsOf(const PackagePlan& plan, bool isPinned)
{
    const TrainingLauncher& launcher = plan.package.recipe.launcher;
    if (launcher.program.isEmpty())
        return {};
    const Environment& environment = plan.environment;
    const QString& shell = plan.machine.shell;
    // On Windows a package brings no program of that name.
    const bool isWindows = plan.machine.isWindows;
    QStringList words = isWindows ? QStringList{environment.python, "-m", launcher.module}
                                  : QStringList{environment.scriptsDir + '/' + launcher.program};
    // Without a pin, the project's tool would take the ops out first.
    if (const auto& project = plan.project; project && project->syncsEnvironment && isPinned) {
        const bool namesEnvironment =
            project->tool == ProjectTool::Pixi && project->pixiEnvironment != "default";
        words.first() = isWindows ? "python" : launcher.program;
        words = QStringList{nameOf(project->tool), "run"} +
                (namesEnvironment ? QStringList{"--environment", project->pixiEnvironment}
                                  : QStringList()) +
                (project->tool == ProjectTool::Uv ? partOptionsOf(*project) : QStringList()) +
                words;
    }
    QList<Fix> steps{
        {Text::tr("Train through %1's launcher. These ops now load without being compiled.")
             .arg(plan.package.title()),
         runnable(commandLine(words << "train.py", shell), shell)}};
    if (isWindows && !isOlder(environment.torchVersion(), Version(2, 4)))
        steps << Fix{Text::tr("If torch says that it has no libuv, have it do without."),
                     variableCommand("USE_LIBUV", "0", shell)};
    return steps;
}

/// For a package that has no launcher of its own.
QList<Fix> importingStepsOf(const PackagePlan& plan, const PackageResult& result)
{
    const QString module = nonEmpty(mapped(result.package.ops, &Op::module)).value(0);
    if (!plan.package.recipe.launcher.program.isEmpty() || module.isEmpty())
        return {};
    const QString& shell = plan.machine.shell;
    return {
        {Text::tr("Import %1 after torch, as usual. Nothing more is compiled.").arg(plan.title()),
         runnable(commandLine({plan.environment.python, "-c", "import torch, " + module}, shell),
                  shell)}};
}

QList<Fix> stepsAfterInstall(const PackagePlan& plan, const PackageResult& result, bool isPinned)
{
    QList<Fix> steps = trainingStepsOf(plan, isPinned) + importingStepsOf(plan, result);
    const Project project = plan.project.value_or(Project());
    if (const QStringList options = partOptionsOf(project);
        isPinned && project.syncsEnvironment && !options.isEmpty())
        steps << Fix{
            Text::tr("The project has %1 in a part that is left out unless you name it. A sync "
                     "without that removes it.")
                .arg(plan.title()),
            commandLine(QStringList{nameOf(project.tool), "sync"} + options, plan.machine.shell)};
    return steps;
}

} // namespace

QList<Fix> nextStepsOf(const Plan& plan, const JobResult& result)
{
    if (!result.delivered || !result.installed)
        return {};
    const Situation& common = plan.common();
    QList<Fix> steps;
    QStringList names;
    bool isPinned = false;
    bool keepsWheel = false;
    bool waitsForGpu = false;
    if (plan.groundwork)
        steps << runningStepOf(plan, result);
    for (const PackageResult& each : result.packages) {
        if (each.hasFailed || each.supply == Supply::Kept)
            continue;
        isPinned |= !each.pinnedWheel.isEmpty();
        waitsForGpu |= each.accelerator == Accelerator::Cuda &&
                       mapped(each.ops, &OpResult::state).contains(OpState::Loaded);
        keepsWheel |= each.pinnedWheel.startsWith(common.project.value_or(Project()).path({}));
        // A job that has planned again may have another order.
        const PackagePlan* own = firstWhere(plan.packages, [&](const PackagePlan& other) {
            return other.name() == each.package.name;
        });
        if (!plan.groundwork)
            steps += stepsAfterInstall(
                own ? *own : plan.packages[&each - result.packages.constData()], each, isPinned);
        if (common.request.namesPackages() || plan.groundwork)
            names << "--package" << each.package.name;
    }
    const auto command = [&](const QString& name, const QStringList& more) {
        return commandLine(QStringList{"opwright", name, "--python", common.environment.python} +
                               more,
                           common.machine.shell);
    };
    if (common.machine.gpus.isEmpty() && waitsForGpu)
        steps << Fix{Text::tr("Prove the rest on the machine where you train."),
                     command("verify", names)};
    if (isPinned)
        steps << Fix{
            keepsWheel ? Text::tr("Commit the wheel and the project's changed files, so that every "
                                  "clone gets these ops.")
                       : Text::tr("Commit the project's changed files, so that every clone gets "
                                  "the same wheel.")};
    if (plan.groundwork)
        return steps << Fix{Text::tr(
                                "After you change torch, a version or a source, set it up again."),
                            commandLine({"opwright", "setup", common.request.project, "--python",
                                         common.environment.python},
                                        common.machine.shell),
                            {},
                            {},
                            Phrase(Text::tr(
                                "After you change torch, a version or a source, set it up again."))}
                     << Fix{Text::tr("To go back to what you had, undo this setup."),
                            command("rollback", {}),
                            {},
                            {},
                            Phrase()};
    return steps << Fix{Text::tr("After you change torch, build the same ops again."),
                        command("rebuild", names),
                        {},
                        {},
                        Phrase(Text::tr("After you change torch, the Environment page offers to "
                                        "rebuild the same ops."))}
                 << Fix{Text::tr("To go back to what you had, undo this install."),
                        command("rollback", {}),
                        {},
                        {},
                        Phrase()};
}

} // namespace opwright
