#include "core/base/json_values.h"
#include "rules.h"

namespace opwright {

QJsonObject choicesToSave(const Plan& plan)
{
    const Choices& choices = plan.choices;
    const Toolchain& toolchain = plan.toolchain;
    const bool fromWheel = !choices.wheel.isEmpty();
    return {{"goal", choices.goal == Goal::Build ? "build" : "install"},
            {"ops", arrayOf(plan.ops)},
            {plan.package.name, toolchain.release.toString()},
            {"release_named", choices.namesRelease()},
            {"source", choices.source},
            {"wheel", choices.wheel},
            {"accelerator", toolchain.accelerator},
            {"arch", fromWheel ? toolchain.architectures.join(';') : choices.architectures},
            {"cuda", choices.cuda},
            {"compiler", choices.compiler},
            {"jobs", choices.jobs},
            {"engine", choices.method == BuildMethod::Stock ? "stock" : "fast"},
            {"cpu_level", choices.cpuLevel},
            {"launcher", choices.launcher},
            {"debug_info", choices.debugInfo},
            {"out", choices.outputFolder}};
}

Choices withSavedChoices(Choices given, const QJsonObject& saved, const Package& package)
{
    const auto fill = [&](QString& choice, const QString& key) {
        if (choice.isEmpty())
            choice = saved[key].toString();
    };
    if (given.ops.isEmpty())
        given.ops = stringsOf(saved["ops"]);
    if (given.release.isEmpty())
        fill(given.source, "source");
    if (given.source.isEmpty() && given.release.isEmpty()) {
        fill(given.release, package.name);
        given.releaseIsInherited = !saved["release_named"].toBool();
    }
    fill(given.accelerator, "accelerator");
    if (given.accelerator == "cuda") {
        fill(given.architectures, "arch");
        fill(given.cuda, "cuda");
    }
    fill(given.compiler, "compiler");
    if (given.jobs == 0)
        given.jobs = saved["jobs"].toInt();
    if (given.method == BuildMethod::Fast) {
        fill(given.cpuLevel, "cpu_level");
        fill(given.launcher, "launcher");
    }
    given.debugInfo = given.debugInfo || saved["debug_info"].toBool();
    return given;
}

} // namespace opwright
