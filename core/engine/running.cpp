#include "core/base/text.h"
#include "core/install/installer.h"
#include "core/install/plain_requirements.h"
#include "core/job/given_secrets.h"
#include "core/packages/sources.h"
#include "core/rules/fix_facts.h"
#include "core/rules/planning.h"
#include "core/rules/setup_rules.h"
#include "core/store/cache.h"
#include "core/store/preferences.h"
#include "core/toolchain/portable.h"
#include "core/wording/wording.h"
#include "engine.h"
#include "history.h"
#include "logged_job.h"
#include "setup_job.h"
#include "supplying.h"

#include <QScopeGuard>

namespace opwright {
namespace {

/// The plan was made for a prediction. The real environment is judged before anything is built in
/// it, for the same ops and with no more pins.
Plan planForCreated(const Plan& shown, const JobResult& result, const Engine& engine)
{
    Request request = result.situationAfter(shown).request;
    for (const PackagePlan& each : shown.packages) {
        if (each.package.choosesOps())
            request.wanted(each.package.name).ops = each.ops;
    }
    const Assessment assessment = engine.assess(request);
    throwFirstError(assessment.findingsOfSelection());
    Plan plan = makePlan(assessment);
    for (PackagePlan& each : plan.packages)
        each.pinsWheel &= shown.pinsWheels();
    return plan;
}

/// The path of each package's source, by its name. The compiler is fetched too.
QMap<QString, QString> obtainSources(const Plan& plan, JobContext& context)
{
    // Before the job, so that its own wheels are still there afterwards.
    if (std::ranges::any_of(plan.packages, [](const PackagePlan& each) {
            return each.builds() || each.search.awaitsDownload();
        }))
        prepareCache(context);
    QMap<QString, QString> sources;
    for (const PackagePlan& each : plan.packages) {
        if (each.builds())
            sources[each.package.name] = obtainSource(each, context);
        if (each.compilerDownload() > 0)
            obtainPortableCompiler(each, context);
    }
    return sources;
}

void runPlan(const Plan& shown, const Engine& engine, JobContext& context, JobResult& result)
{
    result.packages = emptyResultsFor(shown);
    result.isOfSetup = shown.groundwork.has_value();
    for (const auto& [name, value] : reviewOf(shown).settings)
        context.record(name + ": " + value);
    // First, so that an unreachable index leaves no new environment behind.
    const QMap<QString, QString> sources = obtainSources(shown, context);
    const auto supply = [&](const Plan& plan, std::optional<Transaction>& transaction) {
        supplyPackages(plan, sources, transaction, engine, context, result);
    };
    if (shown.groundwork) {
        result.packages.clear();
        runSetup(shown, engine, supply, context, result);
        return;
    }
    if (shown.common().createsEnvironment()) {
        createEnvironment(shown.common(), context);
        result.createdEnvironment = true;
    }
    std::optional<Transaction> transaction;
    supply(result.createdEnvironment ? planForCreated(shown, result, engine) : shown, transaction);
}

} // namespace

JobResult Engine::run(const Plan& plan) const
{
    const auto changed = qScopeGuard([this] { forget(); });
    const Situation& common = plan.common();
    const auto steps = [&](JobContext& context, JobResult& outcome) {
        const platform::StayAwake awake(context.variables);
        // First, so that a job which is killed is found again.
        rememberEnvironment(context, {common.environment.python,
                                      common.project ? common.project->folder : QString()});
        runPlan(plan, *this, context, outcome);
    };
    // Before the log is opened, which then hides them.
    for (const PackagePlan& each : plan.packages)
        keepSecrets(newContext(), common.environment.python, each.sourceName(),
                    each.wanted.settings);
    Facts fixFacts = plan.packages.isEmpty() ? fixFactsOfSetup(plan.groundwork.value())
                                             : fixFactsOfJob(plan.packages.first());
    if (plan.packages.size() > 1)
        fixFacts.set(Fact::Title, mapped(plan.packages, &Situation::title));
    const JobRecorder recorder(plan);
    JobResult result =
        runLogged(newContext(), m_observer, common.environment.python, fixFacts, steps);
    if (result.delivered) {
        result.findings += plan.omissions;
        if (hasError(plan.omissions))
            result.status = Status::Failed;
    }
    recorder.record(result, {Host::current(), CancelToken::never()});
    return result;
}

Phrases Engine::resolvedChangesOf(const Plan& plan) const
{
    if (plan.requirements.isEmpty() || plan.common().createsEnvironment() ||
        (plan.groundwork && plan.groundwork->hasWork()))
        return {};
    return mapped(resolveRequirements(plan, newContext()), [&](const QString& pin) {
        const QString name = Requirement(pin).name;
        const QString old = plan.common().environment.packages.value(name);
        return old.isEmpty() ? say(Say::AddPackage, withoutCredentials(pin))
                             : say(Say::ReplacePackage, name, old, withoutCredentials(pin));
    });
}

} // namespace opwright
