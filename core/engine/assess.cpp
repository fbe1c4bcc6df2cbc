#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/compile/canary.h"
#include "core/discovery/compilers.h"
#include "core/discovery/toolkits.h"
#include "core/job/given_secrets.h"
#include "core/packages/config_ops.h"
#include "core/packages/recipes.h"
#include "core/python/requirement_states.h"
#include "core/resolving/classify.h"
#include "core/rules/planning.h"
#include "core/rules/siblings.h"
#include "core/rules/validation.h"
#include "core/store/journal.h"
#include "core/store/probe_cache.h"
#include "core/wheels/places.h"
#include "core/wording/wording.h"
#include "engine.h"
#include "groundwork_finder.h"
#include "inspection.h"
#include "lacking_python.h"
#include "overwriting.h"
#include "package_finder.h"
#include "trials.h"

namespace opwright {
namespace {

Request withAbsolutePaths(Request request, const Host& host)
{
    QList<QString*> paths{&request.newEnvironment, &request.tools.cuda, &request.outputFolder,
                          &request.project};
    paths << &request.forEach.config;
    for (Wanted& wanted : request.packages)
        paths << &wanted.config << &wanted.source << &wanted.wheel;
    for (QString* path : paths) {
        if (!path->isEmpty())
            *path = absolutePath(*path);
    }
    for (QString& place : request.wheels.places) {
        place = absolutePlace(place, QDir::currentPath());
        if (!place.contains(QRegularExpression(R"(\Ahttps?://[^/])")) && !pathExists(place))
            throw badInput(Cause::BadOptionWheelsFrom, fact::value(withoutCredentials(place)));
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

/// What packages that Opwright does not know require to run, and the environment lacks.
QList<Requirement> requirementsToLookAt(const Plan& plan)
{
    const auto isOfPackage = [&](const Requirement& each) {
        return std::ranges::any_of(plan.packages, [&](const PackagePlan& own) {
            return own.package.survey.requirements.contains(each.line);
        });
    };
    return filtered(plan.requirements, isOfPackage);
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
    const Request request = withAbsolutePaths(given, context);
    if (request.goal == Goal::Run)
        return assessForCommands(request, context);
    if (request.setup)
        return assessSetup(request, context);
    return offeringPython(request, context, [&] {
        return assessWithExtensions(withBasePython(request, context), context);
    });
}

Assessment Engine::assessWithExtensions(Request request, const Context& context) const
{
    // An installer would build these requirements in isolation, where there is no torch.
    while (true) {
        Assessment assessment = assessPackages(request, context);
        const Situation& common = assessment.common();
        const QList<Requirement> missing = common.installs() && assessment.isReady()
                                               ? requirementsToLookAt(makePlan(assessment))
                                               : QList<Requirement>();
        const QStringList specs =
            m_probed->recall(QStringList{"extensions", common.environment.python} +
                                 mapped(missing, &Requirement::line),
                             [&] { return extensionsAmong(missing, common, context); });
        if (specs.isEmpty())
            return assessment;
        request = common.request;
        for (const QString& spec : specs)
            request.packages.append({.spec = spec});
    }
}

Groundwork Engine::groundworkFor(const Request& request) const
{
    const Context context = newContext();
    noteChecking(say(Say::ReadingProject));
    const Request absolute = withAbsolutePaths(request, context);
    const auto find = [&] {
        return Assessment{{},
                          findGroundwork(withBasePython(absolute, context), context, *m_probed)};
    };
    return offeringPython(absolute, context, find).groundwork.value();
}

Assessment Engine::assessSetup(const Request& request, const Context& context) const
{
    Groundwork work = groundworkFor(request);
    if (hasError(work.findings) || !work.hasPackagesToSupply())
        return {{}, work};
    Assessment assessment;
    if (const auto failure = failureOf([&] {
            assessment = assessPackages(work.situation.request, context, &work.situation);
        })) {
        const QString name = failure->finding.facts.text(Fact::JudgedPackage);
        const Dependency* own = firstWhere(
            work.dependencies, [&](const Dependency& each) { return each.name == name; });
        const Place place = own ? own->place : Place();
        throw Failure(withFacts({failure->finding}, fact::declaredAt(place.shown())).first(),
                      failure->status);
    }
    work.situation.request = assessment.common().request;
    assessment.groundwork = work;
    return assessment;
}

Assessment Engine::assessPackages(Request request, const Context& context,
                                  const Situation* foreseen) const
{
    const PackageFinder packages = finder(context);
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
    std::future<void> ahead;
    const auto inspect = [&] {
        noteChecking(exists ? say(Say::ImportingTorch) : say(Say::ChoosingPython));
        // On Windows, MSVC would have to be set up first.
        if (Situation first = situations.first(); exists && !platform::isWindows() &&
                                                  request.first().wheel.isEmpty() &&
                                                  first.package.hasKernels()) {
            first.request = request;
            // Whatever fails there is met again, and reported then.
            ahead = startInParallel(
                [first, &context] { failureOf([&] { tryNvccAhead(first, context); }); });
        }
        return exists ? inspectEnvironment(request, context)
                      : foreseeNewEnvironment(request, context);
    };
    Situation found;
    addingFacts(factsOfPackage(situations.first().package, context.shell()), [&] {
        found = foreseen ? *foreseen
                         : m_probed->recall({"environment", request.python, request.newEnvironment,
                                             exists ? QString() : request.project},
                                            inspect);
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
            assessment.packages << judgeWithTrials(situation, context, *m_probed, m_observer);
        });
    }
    assessment.share(request);
    judgeEffort(assessment);
    return assessment;
}

OpResult Engine::testToolchain(Assessment& assessment) const
{
    if (assessment.packages.isEmpty())
        return {.name = "canary", .detail = say(Say::NotTried)};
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
