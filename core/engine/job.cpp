#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/compile/cache.h"
#include "core/compile/compile.h"
#include "core/compile/run_time_needs.h"
#include "core/diagnosis/diagnosis.h"
#include "core/discovery/discovery.h"
#include "core/install/install.h"
#include "core/rules/judges.h"
#include "core/rules/rules.h"
#include "core/runtime/distributions.h"
#include "core/runtime/given_secrets.h"
#include "core/runtime/storage.h"
#include "core/toolchain/portable.h"
#include "core/verify/verify.h"
#include "core/wording/wording.h"
#include "engine.h"
#include "guarded.h"
#include "overwriting.h"
#include "projects.h"

#include <QScopeGuard>

namespace opwright {
namespace {

Proof proveNewExtension(const Plan& plan, JobContext& context)
{
    context.startStage(say(Say::RunningOps));
    const auto isIt = [&](const InstalledPackage& each) { return each.name == plan.package.name; };
    const InstalledPackage extension =
        filtered(extensionsIn({plan.environment.sitePackages}, context), isIt).value(0);
    return verifyExtension(extension, plan.ops, plan.environment, plan.machine, context);
}

/// Not for an extension: an earlier, editable install of it would steer a Python that starts now.
void startProver(std::optional<OpsProver>& prover, const Plan& plan, JobContext& context)
{
    if (!prover && !plan.package.isExtension && plan.choices.goal == Goal::Install)
        prover.emplace(plan.environment, plan.environment.sitePackages + '/' + plan.package.name,
                       plan.toolchain.accelerator, plan.ops.size(), plan.toolchain.release,
                       plan.machine, context);
}

/// Returns whether every op in the wheel passed.
bool installAndProve(const Plan& plan, Transaction& transaction, std::optional<OpsProver>& prover,
                     JobContext& context, JobResult& result)
{
    // Looked at again, as a Python may have been started during the build.
    if (plan.machine.isWindows && plan.environment.installed)
        throwFirstError(filesInUseProblem(probeEnvironment(plan.environment.python, context)));
    const QList<OpResult> leftOut = filtered(result.ops, &OpResult::hasFailed);
    Plan installed = plan;
    for (const OpResult& op : leftOut)
        installed.ops.removeAll(op.name);
    startProver(prover, installed, context);
    installWheel(installed, result.wheel, transaction, context);
    result.installed = true;

    const Proof proof =
        prover ? prover->prove(installed.ops) : proveNewExtension(installed, context);
    prover.reset();
    result.ops = proof.ops + leftOut;
    addMissing(result.findings, proof.findings);
    return namesOfFailed(proof.ops).isEmpty();
}

/// Where the new release cannot be imported, the old one is put back and tried. Throws Failure if
/// that one can. Otherwise nothing is lost, and the new one goes in again.
void keepImportable(const Plan& plan, Transaction& transaction, JobContext& context,
                    JobResult& result)
{
    const auto isOfImport = [](const Finding& each) { return each.is(Cause::PackageImportFailed); };
    const Findings failed = filtered(result.findings, isOfImport);
    const auto& old = plan.environment.installed;
    if (failed.isEmpty() || !old)
        return;
    transaction.revertLastSwap();
    if (isImportable(plan.package.name, old->ops, plan.environment, context)) {
        result.findings.removeIf(isOfImport);
        throw Failure(findingFromData(Cause::PackageImportFailedKept,
                                      failed.first().facts + fact::installed(old->version)));
    }
    installWheel(plan, result.wheel, transaction, context);
}

/// The smaller wheel is proven again, as those are then the files that stay.
bool installWhatPasses(const Plan& plan, Transaction& transaction, std::optional<OpsProver>& prover,
                       JobContext& context, JobResult& result)
{
    while (!installAndProve(plan, transaction, prover, context, result)) {
        const QString smaller = plan.choices.skipFailed
                                    ? deliverWithoutFailed(result.wheel, result.ops, plan, context)
                                    : QString();
        if (smaller.isEmpty())
            return false;
        transaction.revertLastSwap();
        result.wheel = smaller;
    }
    keepImportable(plan, transaction, context, result);
    return true;
}

void sumUpFailedOps(const Plan& plan, JobResult& result)
{
    const QStringList failed = namesOfFailed(result.ops);
    const QString rest = result.survivors(plan).join(',');
    const auto facts = fact::failed(failed) + fact::rest(rest) + fact::wheel(result.wheel);
    if (result.delivered && !failed.isEmpty())
        result.findings << makeFinding(Cause::SomeOpsFailedSkipped, facts);
    else if (!rest.isEmpty())
        result.findings << (result.wheel.isEmpty() ? makeFinding(Cause::SomeOpsFailed, facts)
                                                   : makeFinding(Cause::SomeOpsFailedProof, facts));
}

void undoChanges(Transaction& transaction, JobContext& context, JobResult& result)
{
    if (transaction.hasChanges())
        context.startStage(say(Say::PuttingBack));
    if (const auto failure = failureOf([&] { transaction.undo(); }))
        result.findings << failure->finding << makeFinding(Cause::InstallInterrupted);
    else
        result.rolledBack = std::exchange(result.installed, false);
}

/// A wheel that was built earlier may have to say more before it is pinned.
QString wheelToInstall(const Plan& plan, JobContext& context)
{
    const QString& given = plan.choices.wheel;
    const ScratchFolder scratch(context);
    const QString wheel = withRunTimeNeeds(given, {}, scratch.path("amended"), plan, context);
    return wheel == given ? given : deliverWheel(wheel, readJson(given + ".json"), plan, context);
}

/// Those that the review could not name, as only the build has shown them.
QStringList lateRequirementsOf(const QString& wheel, const Plan& plan)
{
    const bool takesAll = plan.runsOthersCode() && !plan.choices.withoutRequirements;
    if (plan.choices.goal != Goal::Install ||
        (!takesAll && plan.builds() && plan.cudaLibrariesLacking().isEmpty()))
        return {};
    const QStringList lines = inspectWheel(wheel, plan.package).requirements;
    return takesAll ? lines : lines.filter(QRegularExpression(R"(^ *nvidia-cu[a-z]+==)"));
}

/// The proven ops stay, even if the project cannot be made to keep them.
void pinAndCommit(const Plan& plan, Transaction& transaction, JobContext& context,
                  JobResult& result)
{
    std::optional<ProjectChange> pin;
    QString copy;
    if (const auto failure = failureOf([&] {
            if (plan.pinsWheel)
                copy = pinWheel(plan, result, pin, transaction, context);
        })) {
        pin.reset();
        result.findings << failure->finding;
        if (!QString(entryOf(failure->finding.cause).key).startsWith("project-not-pinned"))
            result.findings << makeFinding(Cause::ProjectNotPinnedUnwritten);
    }
    // If this fails, the project is put back with the environment.
    transaction.commit();
    if (pin)
        pin->commit();
    result.pinnedWheel = copy;
}

void runPlan(Plan plan, const Engine& engine, JobContext& context, JobResult& result)
{
    for (const auto& [name, value] : reviewOf(plan).settings)
        context.record(name + ": " + value);

    context.shareCores(plan.jobs);
    // Before the job, so that its own wheel is still there afterwards.
    if (plan.builds())
        prepareCache(context);
    // First, so that an unreachable index leaves no new environment behind.
    const QString source = plan.builds() ? obtainSource(plan, context) : QString();
    if (plan.compilerDownload() > 0)
        obtainPortableCompiler(plan, context);
    if (plan.createsEnvironment()) {
        createEnvironment(plan, context);
        result.createdEnvironment = true;
        // The plan was made for a prediction; the real environment is judged before building in it.
        plan.choices.ops = plan.ops;
        const Assessment assessment = engine.assess(result.choicesAfter(plan.choices, plan));
        throwFirstError(assessment.findingsOfSelection());
        const bool mayPin = plan.pinsWheel;
        plan = makePlan(assessment);
        plan.pinsWheel = plan.pinsWheel && mayPin;
    }
    if (plan.changesEnvironment()) {
        Transaction transaction(plan.environment, choicesToSave(plan));
        auto undo = qScopeGuard([&] { undoChanges(transaction, context, result); });
        transaction.beforeOverwriting = [&](const Owners& owners) {
            requireShown(owners, plan, context);
        };
        installRequirements(plan, transaction, context);
        std::optional<OpsProver> prover;
        // Where it is one process, and there is memory for it beside the compilers.
        if (!plan.machine.isWindows && hasMemoryToSpare(plan))
            startProver(prover, plan, context);
        result.wheel = plan.builds() ? buildWheel(plan, source, context, result)
                                     : wheelToInstall(plan, context);
        if (!result.wheel.isEmpty())
            result.findings += installLateRequirements(plan, lateRequirementsOf(result.wheel, plan),
                                                       transaction, context);
        if (!result.wheel.isEmpty() &&
            (plan.choices.goal == Goal::Build ||
             installWhatPasses(plan, transaction, prover, context, result))) {
            pinAndCommit(plan, transaction, context, result);
            undo.dismiss();
            result.delivered = true;
        }
    } else {
        result.wheel = buildWheel(plan, source, context, result);
        result.delivered = !result.wheel.isEmpty();
    }
    sumUpFailedOps(plan, result);
}

} // namespace

JobResult Engine::run(const Plan& plan) const
{
    const auto changed = qScopeGuard([this] { forget(); });

    const auto steps = [&](JobContext& context, JobResult& outcome) {
        const platform::StayAwake awake(context.variables);
        // First, so that a job which is killed is found again.
        rememberEnvironment(context,
                            {plan.environment.python, plan.project.value_or(Project()).folder});
        runPlan(plan, *this, context, outcome);
    };
    // Before the log is opened, which then hides them.
    keepSecrets(newContext(), plan.environment.python, plan.sourceName(), plan.choices.settings);
    JobResult result = guarded(about(plan.package).newContext(), m_observer,
                               plan.environment.python, surroundingsOfJob(plan), steps);
    if (result.delivered) {
        result.findings += plan.omissions;
        if (hasError(plan.omissions))
            result.status = Status::Failed;
    }
    return result;
}

Phrases Engine::resolvedChangesOf(const Plan& plan) const
{
    Phrases changes;
    if (plan.requirements.isEmpty() || plan.createsEnvironment())
        return changes;
    for (const QString& pinned : resolveRequirements(plan, about(plan.package).newContext())) {
        const QString name = Requirement(pinned).name;
        const QString old = plan.environment.packages.value(name);
        changes << (old.isEmpty()
                        ? say(Say::AddPackage, withoutCredentials(pinned))
                        : say(Say::ReplacePackage, name, old, withoutCredentials(pinned)));
    }
    return changes;
}

} // namespace opwright
