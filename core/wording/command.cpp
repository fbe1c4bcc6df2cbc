#include "core/base/shell.h"
#include "core/base/text.h"
#include "core/job/given_secrets.h"
#include "wording.h"

namespace opwright {

QString commandFor(const Assessment& assessment)
{
    const Situation& common = assessment.common();
    const Request& request = common.request;
    const ToolChoices& tools = request.tools;
    const bool isAlone = assessment.packages.size() == 1;
    QStringList words{"opwright", request.setup       ? "setup"
                                  : common.installs() ? "install"
                                                      : "build"};
    const auto add = [&](const QString& option, const QString& value) {
        if (!value.isEmpty())
            words << "--" + option << value;
    };
    // A setup chooses these by itself, with the project's tool.
    if (!request.setup || !request.setup->isPythonOpen || !common.createsEnvironment()) {
        add("python", common.helperPython());
        add("new-env", request.newEnvironment);
    }
    add("project", request.project);
    if (request.pinning != Pinning::WhereLocked)
        words << (request.pinning == Pinning::Always ? "--pin" : "--no-pin");
    if (common.wanted.withoutRequirements)
        words << "--no-deps";
    if (request.skipFailed)
        words << "--skip-failed";
    if (request.setup ? request.forEach.isEditable : common.wanted.isEditable)
        words << "--editable";
    if (const auto& setup = request.setup) {
        const QMap<QString, QStringList> lists{
            {"file", setup->files},
            {"extra", setup->extras},
            {"group", setup->groups},
            {"torch", {setup->torch}},
            {"package", mapped(setup->added, withoutCredentials)},
            {"set", shownSettings(request.forEach.settings)}};
        for (const auto& [option, values] : lists.asKeyValueRange()) {
            for (const QString& value : values)
                add(option, value);
        }
    }
    for (const PackageAssessment& each :
         request.setup ? QList<PackageAssessment>() : assessment.packages) {
        const Package& package = each.situation.package;
        QMap<QString, QString> options = package.options();
        if (!isAlone && each.situation.builds())
            options.insert("package", options.value("package", package.name));
        add("ops", package.choosesOps() && each.situation.builds() ? each.selectedOps().join(',')
                                                                   : QString());
        for (const auto& [option, value] : options.asKeyValueRange())
            add(option, value);
        for (const QString& setting : shownSettings(each.situation.wanted.settings))
            add("set", isAlone ? setting : package.name + ':' + setting);
    }
    if (!common.builds() || assessment.packages.isEmpty())
        return commandLine(words, common.machine.shell);

    const Toolchain& toolchain = assessment.fullest().toolchain;
    add("accelerator", nameOf(toolchain.accelerator));
    add("arch", toolchain.architectures.join(';'));
    // Folders differ between machines, so only those that the user named are kept.
    add("cuda", tools.cuda);
    add("compiler", tools.compiler);
    add("engine", tools.method == BuildMethod::Stock ? "stock" : "");
    add("jobs", tools.jobs > 0 ? QString::number(tools.jobs) : QString());
    add("cpu-level", toolchain.cpuLevel.isEmpty() ? tools.cpuLevel : toolchain.cpuLevel);
    add("launcher", tools.launcher);
    add("out", request.outputFolder);
    if (tools.debugInfo)
        words << "--debug-info";
    return commandLine(words, common.machine.shell);
}

} // namespace opwright
