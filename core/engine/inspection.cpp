#include "inspection.h"

#include "core/base/parallel.h"
#include "core/discovery/compilers.h"
#include "core/discovery/environment_probe.h"
#include "core/discovery/gpus.h"
#include "core/discovery/installed_packages.h"
#include "core/discovery/interpreters.h"
#include "core/discovery/machine_scan.h"
#include "core/discovery/toolkits.h"
#include "core/discovery/torch_releases.h"
#include "core/packages/recipes.h"
#include "core/rules/fix_facts.h"
#include "core/rules/new_environment.h"
#include "projects.h"

#include <QFile>

namespace opwright {
namespace {

/// The Pythons that a new environment could start from, best first.
QStringList baseCandidates(const Situation& situation, const Context& context)
{
    QList<Interpreter> rows = findInterpreters({}, context);
    const Project project = situation.project.value_or(Project());
    const auto torchOf = [&](const Interpreter& row) {
        const auto offer = chooseTorchFor(project, versionOf(row.version), situation.machine);
        return offer ? versionOf(offer->version) : Version();
    };
    // Only the index knows whether there is a torch for a Python that is newer than the table.
    rows.removeIf([&](const Interpreter& row) {
        const Version python = versionOf(row.version);
        const bool mayHaveOne = !isOlder(python, torchOffers().first().python.before) &&
                                project.allows("python", python);
        return torchOf(row).isNull() && !mayHaveOne;
    });
    std::ranges::stable_sort(rows, std::greater(), [&](const Interpreter& row) {
        return std::pair(torchOf(row), row.isLasting());
    });
    return mapped(rows, &Interpreter::path);
}

/// For where no Python will do. If the project has a say in that, the failure names what it asks.
void requireNoLimits(const Situation& situation)
{
    const Project project = situation.project.value_or(Project());
    QStringList limits =
        mapped(project.demandsOn("python") + project.demandsOn("torch"), &Demand::requirement);
    if (!project.locked["torch"].isEmpty())
        limits << "torch==" + project.locked["torch"].first();
    limits.removeDuplicates();
    if (!limits.isEmpty())
        throw Failure(Cause::NoSuitablePythonProject, fact::path(project.folder) +
                                                          fact::needed(limits) +
                                                          fact::python(situation.request.python));
}

/// The first that lacks nothing, or else the first that can make an environment, or that runs.
std::optional<Environment> bestBaseAmong(const QStringList& paths, const Context& context)
{
    std::optional<Environment> flawed;
    for (const QString& path : paths) {
        Environment base;
        if (failureOf([&] { base = probeEnvironment(path, context); }))
            continue;
        if (base.headers.areThere && base.base.canMakeVenv)
            return base;
        if (!flawed || (base.base.canMakeVenv && !flawed->base.canMakeVenv))
            flawed = base;
    }
    return flawed;
}

Environment chooseBase(const Situation& situation, const Context& context)
{
    if (!situation.request.python.isEmpty())
        return probeEnvironment(situation.request.python, context);
    const auto base = bestBaseAmong(baseCandidates(situation, context), context);
    if (!base) {
        requireNoLimits(situation);
        throw Failure(Cause::NoSuitablePython);
    }
    return *base;
}

} // namespace

QString basePythonOf(const Version& version, const Context& context)
{
    QList<Interpreter> rows = filtered(findInterpreters({}, context), [&](const Interpreter& row) {
        return majorMinor(versionOf(row.version)) == version;
    });
    std::ranges::stable_sort(rows, std::greater(), &Interpreter::isLasting);
    const auto base = bestBaseAmong(mapped(rows, &Interpreter::path), context);
    if (!base || !base->base.canMakeVenv)
        throw Failure(Cause::NoSuitablePythonVersion, fact::version(version));
    return base->python;
}

Situation foreseeNewEnvironment(const Request& request, const Context& context)
{
    Situation situation{.request = request};
    situation.machine = scanMachine(context);
    situation.environment = {.prefix = request.newEnvironment};
    situation.project = projectOf(situation, context);
    const Environment base = chooseBase(situation, context);
    const QString minor = majorMinor(base.version).toString();
    if (!base.base.canMakeVenv) {
        const Situation ofBase{
            .package = defaultPackage(), .machine = situation.machine, .environment = base};
        throw Failure(withFacts({makeFinding(Cause::VenvModuleMissing, fact::python(base.python))},
                                fixFactsOf(ofBase, {}))
                          .first());
    }
    // A project can have another torch for each Python.
    situation.environment.version = base.version;
    situation.machine.newerTorch =
        torchListedAfter(versionOf(torchOffers().first().version), base, context);
    const auto torch = chooseTorchFor(projectOf(situation, context).value_or(Project()),
                                      base.version, situation.machine);
    if (!torch) {
        requireNoLimits(situation);
        throw Failure(Cause::NoSuitablePythonChosen, fact::version(minor));
    }
    situation.request.python = base.python;
    situation.environment = predictEnvironment(base, request.newEnvironment, *torch);
    situation.environment.installer.freeDisk = freeBytes(request.newEnvironment);
    situation.environment.history.isHalfMade = pathExists(halfMadeMark(request.newEnvironment));
    return situation;
}

void inspectChosenTools(Situation& situation, const ToolChoices& tools, const Context& context,
                        ProbeResults& probed)
{
    if (!tools.cuda.isEmpty()) {
        situation.chosenToolkit = probed.recall({"toolkit", tools.cuda}, [&] {
            const auto toolkit = inspectToolkit(tools.cuda, context);
            return toolkit
                       ? *toolkit
                       : throw badInput(Cause::NvccMissingInCudaHomeChosen, fact::path(tools.cuda));
        });
    }
    if (!tools.compiler.isEmpty())
        situation.chosenCompiler = chosenCompiler(tools.compiler, context);
}

Situation inspectEnvironment(const Request& request, const Context& context)
{
    Situation situation{.request = request};
    // Starting nvidia-smi and the compilers overlaps with importing torch.
    auto machine = startInParallel([&] { return scanMachine(context); });
    situation.environment = probeEnvironment(situation.request.python, context);
    situation.machine = machine.get();
    addToolsOf(situation.environment, situation.machine, context);
    askTorchForGpus(situation.environment, situation.machine, context);
    for (InstalledPackage& each : situation.environment.installed)
        noteMisfit(each, situation.environment.torch, situation.machine);
    return situation;
}

} // namespace opwright
