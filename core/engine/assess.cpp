#include "core/compile/canary.h"
#include "core/discovery/compilers.h"
#include "core/discovery/toolkits.h"
#include "core/job/given_secrets.h"
#include "core/packages/config_ops.h"
#include "core/packages/recipes.h"
#include "core/python/requirement_states.h"
#include "core/rules/planning.h"
#include "core/rules/siblings.h"
#include "core/rules/validation.h"
#include "core/store/journal.h"
#include "core/store/probe_cache.h"
#include "core/wording/wording.h"
#include "engine.h"
#include "inspection.h"
#include "overwriting.h"
#include "package_finder.h"
#include "trials.h"

namespace opwright {
namespace {

Request withAbsolutePaths(Request request, const Host& host)
{
    QList<QString*> paths{&request.newEnvironment, &request.tools.cuda, &request.outputFolder,
                          &request.project};
    for (Wanted& wanted : request.packages)
        paths << &wanted.config << &wanted.source << &wanted.wheel;
    for (QString* path : paths) {
        if (!path->isEmpty())
            *path = absolutePath(*path);
    }
    if (QString& launcher = request.tools.launcher; !launcher.isEmpty() && launcher != "none") {
        const QString program = host.findProgram(launcher);
        if (platform::isWindows())
            throw badInput(Cause::BadOptionPair, fact::first("--launcher") + fact::second("MSVC"));
        if (!isProgram(program))
            throw badInput(Cause::LauncherNotFound, fact::path(launcher));
        launcher = program;
    }
    request.tools.compiler = lastingNameOf(request.tools.compiler, host);
    for (const QString& folder : {request.newEnvironment, request.outputFolder}) {
        if (!folder.isEmpty() && !canWrite(folder))
            throw badInput(Cause::FolderNotWritable, fact::path(folder));
    }
    if (!entriesOf(request.newEnvironment).isEmpty() &&
        !pathExists(halfMadeMark(request.newEnvironment)))
        throw badInput(Cause::FolderNotEmpty, fact::path(request.newEnvironment));
    return request;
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

/// Saved choices have only the names of secret variables.
void addSecrets(const Situation& situation, Wanted& wanted, const Context& context)
{
    const BuildSettings kept =
        keptSecrets(context, situation.environment.python, situation.sourceName());
    for (const QString& name : wanted.carried.secretNames) {
        const QString value = wanted.settings.value(name, context.variable(name, kept.value(name)));
        if (value.isEmpty() && !wanted.settings.contains(name))
            throw badInput(Cause::SecretNeeded, fact::name(name));
        wanted.settings[name] = value;
    }
}

/// Runs the step for each package with its entry in the request. A failure is worded for that
/// package.
void forEachPackage(QList<Situation>& situations, Request& request,
                    const std::function<void(Situation&, Wanted&)>& step)
{
    for (qsizetype index = 0; index < situations.size(); ++index)
        addingFacts(factsOfPackage(situations[index].package, Host::current().shell()),
                    [&] { step(situations[index], request.packages[index]); });
}

} // namespace

Assessment Engine::assess(const Request& given) const
{
    const Context context = newContext();
    const PackageFinder packages = finder(context);
    Request request = withAbsolutePaths(given, context);
    QList<Situation> situations = mapped(
        request.packages, [&](const Wanted& wanted) { return packages.identify(request, wanted); });
    distributeChoices(request, mapped(situations, &Situation::package));
    // What is wrong with the request itself shows before torch is imported.
    forEachPackage(situations, request, [&](Situation& situation, const Wanted& wanted) {
        validate(request.tools, wanted, situation.package);
        if (!wanted.config.isEmpty())
            situation.configuration = readConfiguration(wanted.config, situation.package);
        inspectChosenTools(situation, request.tools, context, *m_probed);
    });

    const bool exists = request.newEnvironment.isEmpty();
    const Situation found = m_probed->recall(
        {"environment", request.python, request.newEnvironment,
         exists ? QString() : request.project},
        [&] {
            noteChecking(exists ? say(Say::ImportingTorch) : say(Say::ChoosingPython));
            return exists ? inspectEnvironment(request, context)
                          : foreseeNewEnvironment(request, context);
        });
    request.python = found.request.python;
    forEachPackage(situations, request, [&](Situation& situation, Wanted& wanted) {
        situation.request = request;
        situation.machine = found.machine;
        situation.environment = found.environment;
        packages.settle(situation, request, wanted);
        const Package& package = situation.package;
        wanted.carried.name = package.name;
        addSecrets(situation, wanted, context);
        situation.wanted = wanted;
        situation.overwritten = knownOverwrites(situation, context);
        situation.requirementStates =
            statesOf({package.requirements.begin(), package.requirements.end()},
                     situation.helperPython(), situation.environment, context);
        situation.pace = rememberedPace(context, package.name);
    });

    Assessment assessment;
    for (Situation situation : inOrderOfNeed(situations)) {
        // A later package's project may have added to the choices of tools.
        situation.request = request;
        addingFacts(factsOfPackage(situation.package, context.shell()), [&] {
            assessment.packages << judgeWithTrials(
                situation, context, *m_probed,
                [this](const Phrase& title) { noteChecking(title); });
        });
    }
    assessment.share(request);
    judgeEffort(assessment);
    return assessment;
}

OpResult Engine::testToolchain(Assessment& assessment) const
{
    const qsizetype fullest = &assessment.fullest() - assessment.packages.constData();
    PackageAssessment& tried = assessment.packages[fullest];
    if (tried.situation.createsEnvironment() || hasError(tried.findings))
        return {.name = "canary", .detail = say(Say::NotTried)};
    if (tried.toolchain.compiler && tried.toolchain.compiler->downloadBytes > 0)
        return {.name = "canary", .detail = say(Say::NotDownloadedYet)};
    JobContext context(newContext(), m_observer, textOf);
    return runCanary(tried, context);
}

} // namespace opwright
