#include "core/base/shell.h"
#include "wording.h"

namespace opwright {
namespace {

QStringList launcherOf(const Plan& plan, const JobResult& result)
{
    const Environment& environment = plan.environment;
    // On Windows the package brings no program of that name.
    const QStringList module{"-m", "deepspeed.launcher.runner"};
    const bool isWindows = plan.machine.isWindows;
    // Without a pin, the project's tool would take the ops out first.
    if (!plan.project || !plan.project->syncsEnvironment || result.pinnedWheel.isEmpty())
        return isWindows ? QStringList{environment.python} + module
                         : QStringList{environment.scriptsDir + "/deepspeed"};
    QStringList words{nameOf(plan.project->tool), "run"};
    if (plan.project->tool == ProjectTool::Pixi && plan.project->pixiEnvironment != "default")
        words << "--environment" << plan.project->pixiEnvironment;
    return words + (isWindows ? QStringList{"python"} + module : QStringList{"deepspeed"});
}

} // namespace

QList<Fix> nextStepsOf(const Plan& plan, const JobResult& result)
{
    if (!result.delivered || !result.installed)
        return {};
    const Environment& environment = plan.environment;
    const QString& shell = plan.machine.shell;
    const auto command = [&](const QString& name) {
        const bool namesPackage = plan.package.isExtension && name != "rollback";
        return commandLine(
            QStringList{"opwright", name, "--python", environment.python} +
                (namesPackage ? QStringList{"--package", plan.package.name} : QStringList()),
            shell);
    };
    QList<Fix> steps{
        {Text::tr("Train through DeepSpeed's launcher. These ops now load without being compiled."),
         runnable(commandLine(launcherOf(plan, result) << "train.py", shell), shell)}};
    if (plan.package.isExtension)
        steps.clear();
    else if (plan.machine.isWindows && !isOlder(environment.torchVersion(), Version(2, 4)))
        steps << Fix{Text::tr("If torch says that it has no libuv, have it do without."),
                     variableCommand("USE_LIBUV", "0", shell)};
    if (plan.machine.gpus.isEmpty() && plan.toolchain.accelerator == "cuda" &&
        std::ranges::any_of(result.ops,
                            [](const OpResult& op) { return op.state == OpState::Loaded; }))
        steps << Fix{Text::tr("Prove the rest on the machine where you train."), command("verify")};
    if (!result.pinnedWheel.isEmpty())
        steps << Fix{Text::tr("Commit the wheel and the project's changed files, so that every "
                              "clone gets these ops.")};
    return steps
           << Fix{Text::tr("After you change torch, build the same ops again."),
                  command("rebuild"),
                  {},
                  {},
                  Phrase(Text::tr(
                      "After you change torch, the first page offers to rebuild the same ops."))}
           << Fix{Text::tr("To go back to what you had, undo this install."),
                  command("rollback"),
                  {},
                  {},
                  Phrase()};
}

} // namespace opwright
