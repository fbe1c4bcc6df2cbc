#include "surroundings.h"

#include "core/process/child_process.h"
#include "new_environment.h"
#include "package_tools.h"
#include "toolchain_rules.h"

#include <QSysInfo>

namespace opwright {
namespace {

/// A fact is known or absent; "no" is absent.
void setFlag(Facts& facts, const QString& name, bool holds)
{
    if (holds)
        facts[name] = "yes";
}

QString dashed(const QString& version)
{
    return QString(version).replace('.', '-');
}

Facts environmentFacts(const Situation& situation)
{
    const Machine& machine = situation.machine;
    const Environment& environment = situation.environment;
    Facts facts{{"target", "yes"},
                {"python", environment.python},
                {"pythonVersion", majorMinor(environment.version).toString()},
                {"pythonRelease", environment.version.toString()},
                {"pythonAbi", environment.abiTag()},
                {"wanted", environment.torchCuda().toString()},
                {"wantedDashed", dashed(environment.torchCuda().toString())},
                {"manager", machine.packageManager},
                {"systemInstall",
                 commandLine(systemInstaller(machine.packageManager, machine.isAdministrator))},
                {"pip", commandLine(pipInstaller(machine, environment))},
                {"conda", commandLine(condaInstaller(machine, environment))},
                {"lock", machine.oldJitLocks.value(0)}};
    if (const auto offer = chooseTorch(environment.version, machine);
        offer && versionOf(offer->version) != environment.torchVersion() &&
        !(machine.isWindows && !machine.gpus.isEmpty()))
        facts["suitableTorch"] = offer->version;
    setFlag(facts, "windows", machine.isWindows);
    // The system's packages serve only the system's own Python.
    setFlag(facts, "otherPython",
            !environment.includeDir.isEmpty() &&
                !environment.includeDir.startsWith("/usr/include/"));
    return facts;
}

/// The first of the machine's other tools that no rule objects to.
template <typename Tool, typename Name>
QString otherTool(const Situation& situation, Toolchain candidate,
                  std::optional<Tool> Toolchain::*slot, const QList<Tool>& tools, Name Tool::*name)
{
    const QString current = (candidate.*slot).value_or(Tool()).*name;
    for (const Tool& tool : tools) {
        candidate.*slot = tool;
        candidate.findings = candidate.cudaFindings = candidate.nvccFindings = {};
        if (tool.*name == current)
            continue;
        judgeToolchain(situation, candidate);
        if (!hasError(candidate.findings + candidate.cudaFindings + candidate.nvccFindings))
            return tool.*name;
    }
    return {};
}

/// Without those that the toolkit has dropped, and with PTX in place of those too new for it.
QStringList compilableArchitectures(const Toolchain& toolchain)
{
    const QList<Version> known = toolchain.toolkit.value_or(CudaToolkit()).architectures;
    QStringList names;
    for (QString name : toolchain.architectures) {
        name.remove('a');
        const auto newer = std::upper_bound(known.begin(), known.end(), versionOf(name));
        if (newer != known.begin())
            names << (known.contains(versionOf(name)) ? name : (newer - 1)->toString() + "+PTX");
    }
    return names;
}

void addArchitectureFacts(const Situation& situation, const Toolchain& toolchain, Facts& facts)
{
    QStringList modern = toolchain.architectures;
    modern.removeIf([](const QString& name) { return versionOf(name).majorVersion() < 8; });
    QStringList withGpus = toolchain.architectures;
    for (const Gpu& gpu : situation.machine.gpus)
        withGpus << gpu.capability;
    for (const auto& [name, list] : {std::pair("suitableArch", compilableArchitectures(toolchain)),
                                     {"modernArch", modern},
                                     {"archWithGpus", withGpus}}) {
        if (const QStringList tidy = parseArchitectures(list.join(';'));
            tidy != toolchain.architectures)
            facts[name] = tidy.join(';');
    }
}

void addToolkitFacts(const Situation& situation, const Toolchain& toolchain, Facts& facts)
{
    const Environment& environment = situation.environment;
    const int major = environment.torchCuda().majorVersion();
    setFlag(facts, "nvccInWheels", major >= 13 && !situation.machine.isWindows);
    setFlag(facts, "nvccInConda", major == 12 && !situation.machine.isWindows);
    setFlag(facts, "nvccOnlyFromNvidia", major > 0 && major < 12 && !situation.machine.isWindows);
    setFlag(facts, "nvccTooOld", major > 0 && major < 11);
    setFlag(facts, "torchHasCudaWheels", !environment.cudaWheelsDir.isEmpty());
    if (toolchain.accelerator == "cuda")
        facts["otherToolkit"] = otherTool(situation, toolchain, &Toolchain::toolkit,
                                          situation.machine.toolkits, &CudaToolkit::root);
    if (!toolchain.toolkit)
        return;
    const CudaToolkit& toolkit = *toolchain.toolkit;
    facts.insert({{"root", toolkit.root},
                  {"cuda", toolkit.version.toString()},
                  {"cudaDashed", dashed(toolkit.version.toString())}});
    setFlag(facts, "toolkitIsFromConda", toolkit.isFromConda && !toolkit.isOwn);
    setFlag(facts, "toolkitIsFromSystem", !toolkit.isFromConda && !toolkit.isFromWheels());
    Machine withThisToolkit = situation.machine;
    withThisToolkit.toolkits = {toolkit};
    if (const auto offer = chooseTorch(environment.version, withThisToolkit);
        offer && offer->cuda.majorVersion() == toolkit.version.majorVersion())
        facts["toolkitsTorch"] = offer->version;
}

QString choicesForAnotherEnvironment(const Choices& choices)
{
    QStringList ops = choices.ops;
    ops.removeAll(configuredOpsName);
    QStringList words{"--fix"};
    for (const auto& [option, value] :
         {std::pair("--ops", ops.join(',')),
          {"--config", choices.config},
          {"--deepspeed", choices.namesRelease() ? choices.release : QString()},
          {"--source", choices.source},
          {"--accelerator", choices.accelerator},
          {"--arch", choices.architectures}}) {
        if (!value.isEmpty())
            words << option << value;
    }
    return commandLine(words);
}

} // namespace

Facts surroundingsOf(const Situation& situation, const Toolchain& toolchain)
{
    const Machine& machine = situation.machine;
    Facts facts = environmentFacts(situation);
    facts.insert(
        {{"ownBuild", "yes"},
         {"condaCreate", commandLine(condaCreator(machine))},
         {"condaProcessor", QSysInfo::currentCpuArchitecture() == "arm64" ? "aarch64" : "64"},
         // The oldest that every supported torch accepts, so that it asks least of libstdc++.
         {"gcc", "11"},
         {"otherCompiler", otherTool(situation, toolchain, &Toolchain::compiler, machine.compilers,
                                     &Compiler::path)}});
    if (machine.isWindows)
        facts["installer"] = platform::vswherePath().section('/', 0, -2) + "/setup.exe";
    if (const Version release = suitableRelease(situation, toolchain); release != toolchain.release)
        facts["suitable"] = release.toString();
    setFlag(facts, "namedRelease", situation.choices.namesRelease());
    setFlag(facts, "namedOps", !situation.choices.ops.isEmpty());
    facts["sameChoices"] = choicesForAnotherEnvironment(situation.choices);
    if (!machine.isWindows)
        facts["headersFolder"] = situation.environment.ownHeadersName();
    if (const int jobs = situation.choices.jobs; jobs > 1)
        facts["fewerJobs"] = QString::number(jobs / 2);
    setFlag(facts, "fastEngine", situation.choices.engine == Engine::Fast);
    addToolkitFacts(situation, toolchain, facts);
    addArchitectureFacts(situation, toolchain, facts);
    return facts;
}

Facts surroundingsOfLog(const Facts& ofLog, const Situation& here)
{
    Facts facts{{"foreign", "yes"}};
    if (!here.environment.python.isEmpty()) {
        facts.insert(environmentFacts(here));
        return facts;
    }
    facts["python"] = "python";
    facts["pip"] = ofLog.contains("usesUv") ? "uv pip install" : "python -m pip install";
    facts["wantedDashed"] = dashed(ofLog.value("wanted"));
    if (ofLog.contains("usesConda"))
        facts["conda"] = "conda install -c conda-forge";
    if (!ofLog.contains("windows")) {
        facts["manager"] = ofLog.value("manager", here.machine.packageManager);
        facts["systemInstall"] = commandLine(systemInstaller(facts["manager"], false));
    }
    return facts;
}

} // namespace opwright
