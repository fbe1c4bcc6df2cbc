#include "fix_facts.h"

#include "core/base/shell.h"
#include "core/job/given_secrets.h"
#include "core/packages/recipes.h"
#include "core/python/package_tools.h"
#include "msvc_rules.h"
#include "new_environment.h"
#include "ranking.h"
#include "release_choice.h"
#include "toolchain_rules.h"
#include "validation.h"

namespace opwright {
namespace {

QString dashed(const QString& version)
{
    return QString(version).replace('.', '-');
}

Facts environmentFacts(const Situation& situation)
{
    const Machine& machine = situation.machine;
    const Environment& environment = situation.environment;
    const auto line = [&](const QStringList& words) { return commandLine(words, machine.shell); };
    // The system's packages serve only the system's own Python.
    const bool otherPython = !environment.headers.folder.isEmpty() &&
                             !environment.headers.folder.startsWith("/usr/include/");
    Facts facts =
        fact::target(true) + fact::shell(machine.shell) + fact::windows(machine.isWindows);
    facts += fact::python(environment.python) +
             fact::pythonVersion(majorMinor(environment.version)) +
             fact::pythonRelease(environment.version) + fact::pythonAbi(environment.abiTag()) +
             fact::otherPython(otherPython);
    facts += fact::wanted(environment.torchCuda()) +
             fact::wantedDashed(dashed(environment.torchCuda().toString())) +
             fact::lock(machine.oldJitLocks.value(0));
    facts += fact::manager(machine.programs.packageManager) +
             fact::systemInstall(line(systemInstaller(machine.programs.packageManager,
                                                      machine.system.isAdministrator))) +
             fact::pip(line(pipInstaller(machine, environment))) +
             fact::conda(line(condaInstaller(machine, environment)));
    const auto pinsIt = [](const Demand& demand) { return demand.specifier.startsWith("=="); };
    facts += fact::torchCompanions(
                 mapped(filtered(environment.demandsOn("torch"), pinsIt), &Demand::by).join(' ')) +
             fact::withoutPip(!environment.hasPip());
    facts += factsOfPackage(situation.package, machine.shell);
    const auto offer = chooseTorch(environment.version, machine);
    // For Windows the same release comes in several builds. One for the CPU is no fix for a GPU.
    const bool differs =
        offer && (versionOf(offer->version) != environment.torchVersion() ||
                  (!offer->index.isEmpty() && offer->cuda != environment.torchCuda()));
    if (differs && (machine.gpus.isEmpty() || !offer->cuda.isNull()))
        facts += fact::suitableTorch(offer->version) + fact::suitableIndex(offer->index);
    else if (offer && !offer->cuda.isNull() && !machine.gpus.isEmpty() &&
             environment.packages.value("torch").endsWith("+cpu"))
        facts += fact::torchWithCuda(offer->version);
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
        if (!hasError(candidate.allFindings()))
            return tool.*name;
    }
    return {};
}

/// Without those that the toolkit has dropped, and with PTX in place of those too new for it.
QStringList compilableArchitectures(const QStringList& wanted, const Toolchain& toolchain)
{
    const QList<Version> known = toolchain.toolkit.value_or(CudaToolkit()).architectures;
    QStringList names;
    for (QString name : wanted) {
        name.remove('a').remove('f');
        const auto newer = std::upper_bound(known.begin(), known.end(), versionOf(name));
        if (newer != known.begin())
            names << (known.contains(versionOf(name)) ? name : (newer - 1)->toString() + "+PTX");
    }
    return names;
}

void addArchitectureFacts(const Situation& situation, const Toolchain& toolchain, Facts& facts)
{
    const auto isModern = [](const QString& name) { return versionOf(name).majorVersion() >= 8; };
    const QStringList ofGpus = usableArchitectures(situation, toolchain);
    const bool hasToolkit = toolchain.toolkit && !toolchain.toolkit->architectures.isEmpty();
    const QStringList withGpus = toolchain.architectures +
                                 (hasToolkit ? compilableArchitectures(ofGpus, toolchain) : ofGpus);
    // Leaving architectures out is no fix if it leaves out the GPUs that are here.
    const auto ifItRunsHere = [&](const QStringList& names) {
        const auto runs = [&](const Gpu& gpu) {
            return builtCodeRunsOn(names, gpu, situation.package);
        };
        const QList<Gpu>& gpus = situation.machine.gpus;
        const bool matters = situation.installs() && !gpus.isEmpty();
        const bool ranBefore = std::ranges::any_of(gpus, [&](const Gpu& gpu) {
            return builtCodeRunsOn(toolchain.architectures, gpu, situation.package);
        });
        return !matters || !ranBefore || std::ranges::any_of(gpus, runs) ? names : QStringList();
    };
    for (const auto& [name, list] :
         {std::pair(Fact::SuitableArch,
                    ifItRunsHere(compilableArchitectures(toolchain.architectures, toolchain))),
          {Fact::ModernArch, ifItRunsHere(filtered(toolchain.architectures, isModern))},
          {Fact::ArchWithGpus, withGpus}}) {
        if (const QStringList tidy = parseArchitectures(list.join(';'));
            tidy != toolchain.architectures)
            facts.set(name, tidy.join(';'));
    }
}

void addToolkitFacts(const Situation& situation, const Toolchain& toolchain, Facts& facts)
{
    const Environment& environment = situation.environment;
    const int major = environment.torchCuda().majorVersion();
    facts += fact::nvccInWheels(major >= 13);
    facts += fact::nvccInConda(major == 12);
    facts += fact::nvccOnlyFromNvidia(major > 0 && major < 12 && !situation.machine.isWindows);
    facts += fact::toolkitToGet(toolkitToGet(situation, toolchain));
    facts += fact::nvccTooOld(major > 0 && major < 11);
    QStringList parts{"nvcc", "cccl", "profiler", "cudart", "cublas", "curand"};
    if (!toolchain.usesThinHeaders())
        parts += QStringList{"cusolver", "cusparse"};
    if (!toolchain.usesThinHeaders() && !situation.machine.isWindows)
        parts << "cufile";
    facts += fact::toolkitParts(without(parts, environment.cudaWheels.parts).join(','));
    if (toolchain.accelerator == Accelerator::Cuda)
        facts += fact::otherToolkit(otherTool(situation, toolchain, &Toolchain::toolkit,
                                              situation.machine.toolkits, &CudaToolkit::root));
    if (!toolchain.toolkit)
        return;
    const CudaToolkit& toolkit = *toolchain.toolkit;
    facts += fact::root(toolkit.root) + fact::cuda(toolkit.version) +
             fact::cudaDashed(dashed(toolkit.version.toString()));
    facts += fact::toolkitIsFromConda(!toolkit.condaPrefix.isEmpty() && !toolkit.isOwn);
    facts += fact::toolkitPrefix(toolkit.condaPrefix);
    facts += fact::toolkitIsFromSystem(toolkit.condaPrefix.isEmpty() && !toolkit.isFromWheels());
    Machine withThisToolkit = situation.machine;
    withThisToolkit.toolkits = {toolkit};
    if (const auto offer = chooseTorch(environment.version, withThisToolkit);
        offer && offer->cuda.majorVersion() == toolkit.version.majorVersion())
        facts += fact::toolkitsTorch(offer->version) + fact::toolkitsIndex(offer->index);
}

QString choicesForAnotherEnvironment(const Situation& situation)
{
    const ToolChoices& tools = situation.request.tools;
    const Wanted& wanted = situation.wanted;
    const bool isAlone = situation.request.packages.size() == 1;
    QStringList words{"--fix"};
    const auto add = [&](const QString& option, const QString& value) {
        if (!value.isEmpty())
            words << "--" + option << value;
    };
    for (const QString& setting : shownSettings(wanted.settings))
        add("set", setting);
    add("ops", filtered(wanted.ops, [&](const QString& op) {
                   return op != configuredOpsName && situation.package.choosesOps();
               }).join(','));
    add("config", wanted.config);
    const QMap<QString, QString> options = situation.package.options();
    for (const auto& [option, value] : options.asKeyValueRange()) {
        // A release that nobody named is chosen anew for the other torch.
        if (option == "package" ? isAlone : situation.release.isNamed)
            add(option, value);
    }
    for (const Wanted& each : situation.request.packages)
        add("package", isAlone ? QString() : each.spec);
    add("accelerator", tools.accelerator ? nameOf(*tools.accelerator) : QString());
    add("arch", tools.architectures);
    return commandLine(words, situation.machine.shell);
}

} // namespace

Facts fixFactsOf(const Situation& situation, const Toolchain& toolchain)
{
    const Machine& machine = situation.machine;
    Facts facts = environmentFacts(situation);
    facts += fact::ownBuild(true) + fact::tools(machine.programs.ownFolder) +
             fact::installer(machine.windows.visualStudioInstaller) +
             fact::condaCreate(commandLine(condaCreator(machine), machine.shell)) +
             fact::condaProcessor(machine.system.processor == "arm64" ? "aarch64" : "64");
    facts += fact::portableServes(machine.portable && !toolchain.usesThinHeaders() &&
                                  !situation.usesStockEngine());
    // The oldest that every supported torch accepts, so that it asks least of libstdc++.
    facts += fact::gcc(11);
    QList<Compiler> compilers = machine.compilers;
    std::stable_partition(compilers.begin(), compilers.end(),
                          [](const Compiler& each) { return each.family != "clang"; });
    facts += fact::otherCompiler(
        otherTool(situation, toolchain, &Toolchain::compiler, compilers, &Compiler::path));
    if (const Compiler* other = firstWhere(compilers, [&](const Compiler& each) {
            return each.path == facts.text(Fact::OtherCompiler);
        }))
        facts += fact::otherCompilerName(
            other->isMsvc() ? "MSVC " + majorMinor(other->version).toString()
                            : other->family + ' ' + QString::number(other->version.majorVersion()));
    // The fix for that names the package's own option.
    const Package& package = situation.package;
    if (const QString release = suitableRelease(situation, combinationOf(situation, toolchain));
        release != package.version && !package.recipe.releases.option.isEmpty())
        facts += fact::suitable(release);
    facts += fact::namedRelease(situation.release.isNamed);
    facts += fact::namedOps(!situation.wanted.ops.isEmpty());
    // A user's own command is no package that could be installed somewhere else.
    if (situation.request.goal == Goal::Run)
        facts.remove(Fact::SamePackage);
    else
        facts += fact::sameChoices(choicesForAnotherEnvironment(situation));
    facts += fact::headersFolder(situation.environment.ownHeadersName());
    if (const int jobs = situation.request.tools.jobs; jobs > 1)
        facts += fact::fewerJobs(jobs / 2);
    facts += fact::fastEngine(!situation.usesStockEngine());
    addToolkitFacts(situation, toolchain, facts);
    addArchitectureFacts(situation, toolchain, facts);
    return facts;
}

Facts fixFactsOfJob(PackagePlan plan)
{
    // The fast engine goes down to one job by itself before it fails.
    plan.request.tools.jobs = plan.usesStockEngine() && plan.machine.isWindows ? plan.jobs : 1;
    return fixFactsOf(plan, plan.toolchain);
}

Facts fixFactsOfLog(const Facts& ofLog, const Situation& here)
{
    if (!here.environment.python.isEmpty())
        return environmentFacts(here) + fact::foreign(true);
    Facts facts = fact::foreign(true) + fact::shell(here.machine.shell) + fact::python("python") +
                  fact::pip(ofLog.has(Fact::UsesUv) ? "uv pip install" : "python -m pip install") +
                  fact::wantedDashed(dashed(ofLog.text(Fact::Wanted))) +
                  fact::withoutPip(ofLog.has(Fact::UsesUv));
    if (ofLog.has(Fact::UsesConda))
        facts += fact::conda("conda install -c conda-forge");
    if (!ofLog.has(Fact::Windows)) {
        const QString manager = ofLog.has(Fact::Manager) ? ofLog.text(Fact::Manager)
                                                         : here.machine.programs.packageManager;
        facts += fact::manager(manager) +
                 fact::systemInstall(commandLine(systemInstaller(manager, false)));
    }
    return facts;
}

} // namespace opwright
