#include "core/base/shell.h"
#include "core/runtime/given_secrets.h"
#include "wording.h"

namespace opwright {

QString commandFor(const Assessment& assessment)
{
    const Choices& choices = assessment.situation.choices;
    const Toolchain& toolchain = assessment.toolchain;
    QStringList words{"opwright", choices.goal == Goal::Build ? "build" : "install"};
    const auto add = [&](const QString& option, const QString& value) {
        if (!value.isEmpty())
            words << "--" + option << value;
    };
    add("python", choices.newEnvironment.isEmpty() ? assessment.situation.environment.python
                                                   : choices.python);
    add("new-env", choices.newEnvironment);
    add("project", choices.project);
    add("wheel", choices.wheel);
    if (choices.pinning != Pinning::WhereLocked)
        words << (choices.pinning == Pinning::Always ? "--pin" : "--no-pin");
    if (choices.withoutRequirements)
        words << "--no-deps";
    if (choices.skipFailed)
        words << "--skip-failed";
    if (!choices.wheel.isEmpty())
        return commandLine(words, assessment.situation.machine.shell);
    const Package& package = assessment.situation.package;
    add("package", package.source.spec + choices.sourceAddress);
    for (const QString& setting : shownSettings(choices.settings))
        add("set", setting);
    add("ops", package.isExtension ? QString() : assessment.selectedOps().join(','));
    add("source", choices.sourceAddress.isEmpty() ? choices.source : QString());
    if (choices.source.isEmpty() && !package.isExtension)
        add(package.name, toolchain.release.toString());
    add("accelerator", toolchain.accelerator);
    add("arch", toolchain.architectures.join(';'));
    // Folders differ between machines, so only those that the user named are kept.
    add("cuda", choices.cuda);
    add("compiler", choices.compiler);
    add("engine", choices.method == BuildMethod::Stock ? "stock" : "");
    add("jobs", choices.jobs > 0 ? QString::number(choices.jobs) : QString());
    add("cpu-level", toolchain.cpuLevel.isEmpty() ? choices.cpuLevel : toolchain.cpuLevel);
    add("launcher", choices.launcher);
    add("out", choices.outputFolder);
    if (choices.debugInfo)
        words << "--debug-info";
    return commandLine(words, assessment.situation.machine.shell);
}

} // namespace opwright
