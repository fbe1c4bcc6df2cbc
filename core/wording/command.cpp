#include "core/base/shell.h"
#include "core/base/text.h"
#include "core/job/given_secrets.h"
#include "wording.h"

namespace opwright {

namespace {

/// The option with its value, or nothing if the value is empty.
QStringList optionWords(const QString& option, const QString& value)
{
    return value.isEmpty() ? QStringList() : QStringList{"--" + option, value};
}

QStringList jobWords(const Situation& common)
{
    const Request& request = common.request;
    QStringList words;
    // A setup chooses these by itself, with the project's tool.
    if (!request.setup || !request.setup->isPythonOpen || !common.createsEnvironment()) {
        words << optionWords("python", common.helperPython())
              << optionWords("new-env", request.newEnvironment);
    }
    words << optionWords("project", request.project);
    if (request.pinning != Pinning::WhereLocked)
        words << (request.pinning == Pinning::Always ? "--pin" : "--no-pin");
    if (common.wanted.withoutRequirements)
        words << "--no-deps";
    if (request.skipFailed)
        words << "--skip-failed";
    if (request.setup ? request.forEach.isEditable : common.wanted.isEditable)
        words << "--editable";
    return words;
}

QStringList setupWords(const SetupChoices& setup, const QStringList& settings)
{
    const QMap<QString, QStringList> lists{{"file", setup.files},
                                           {"extra", setup.extras},
                                           {"group", setup.groups},
                                           {"torch", {setup.torch}},
                                           {"package", mapped(setup.added, withoutCredentials)},
                                           {"set", settings}};
    QStringList words;
    for (const auto& [option, values] : lists.asKeyValueRange()) {
        for (const QString& value : values)
            words << optionWords(option, value);
    }
    return words;
}

QStringList packageWords(const PackageAssessment& assessed, bool isAlone)
{
    const Situation& situation = assessed.situation;
    const Package& package = situation.package;
    QMap<QString, QString> options = package.options();
    if (!isAlone && situation.wanted.wheel.isEmpty())
        options.insert("package", options.value("package", package.name));
    QStringList words;
    if (package.choosesOps() && situation.wanted.wheel.isEmpty())
        words << optionWords("ops", assessed.selectedOps().join(','));
    for (const auto& [option, value] : options.asKeyValueRange())
        words << optionWords(option, value);
    for (const QString& setting : shownSettings(situation.wanted.settings))
        words << optionWords("set", isAlone ? setting : package.name + ':' + setting);
    return words;
}

QStringList toolWords(const Request& request, const Toolchain& toolchain)
{
    const ToolChoices& tools = request.tools;
    QStringList words = optionWords("accelerator", nameOf(toolchain.accelerator));
    words << optionWords("arch", toolchain.architectures.join(';'));
    // Folders differ between machines, so only those that the user named are kept.
    words << optionWords("cuda", tools.cuda) << optionWords("compiler", tools.compiler)
          << optionWords("engine", tools.method == BuildMethod::Stock ? "stock" : "")
          << optionWords("jobs", tools.jobs > 0 ? QString::number(tools.jobs) : QString())
          << optionWords("cpu-level",
                         toolchain.cpuLevel.isEmpty() ? tools.cpuLevel : toolchain.cpuLevel)
          << optionWords("launcher", tools.launcher) << optionWords("out", request.outputFolder);
    if (tools.debugInfo)
        words << "--debug-info";
    return words;
}

/// Naming the tools would ask for a build.
QStringList targetWords(const ToolChoices& tools)
{
    return optionWords("accelerator", tools.accelerator ? nameOf(*tools.accelerator) : QString()) +
           optionWords("arch", tools.architectures);
}

QStringList wheelWords(const WheelChoices& wheels)
{
    if (wheels.fromSource)
        return {"--from-source"};
    const QStringList places = concatenated(wheels.places, [](const QString& place) {
        return optionWords("wheels-from", withoutCredentials(place));
    });
    return wheels.asksThirdParties ? places + QStringList{"--fix", "--allow", "publisher"} : places;
}

} // namespace

QString commandFor(const Assessment& assessment)
{
    const Situation& common = assessment.common();
    const Request& request = common.request;
    QStringList words{"opwright"};
    if (request.setup) {
        words << "setup" << jobWords(common)
              << setupWords(*request.setup, shownSettings(request.forEach.settings));
    } else {
        words << (common.installs() ? "install" : "build") << jobWords(common);
        for (const PackageAssessment& each : assessment.packages)
            words << packageWords(each, assessment.packages.size() == 1);
    }
    if (std::ranges::any_of(assessment.situations(), &Situation::canGiveWay))
        words << targetWords(request.tools);
    else if (common.builds() && !assessment.packages.isEmpty())
        words << toolWords(request, assessment.fullest().toolchain);
    if (common.installs())
        words << wheelWords(request.wheels);
    return commandLine(words, common.machine.shell);
}

} // namespace opwright
