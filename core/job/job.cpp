#include "job.h"

#include "assess.h"
#include "core/build/build.h"
#include "core/build/cache.h"
#include "core/build/partial_wheel.h"
#include "core/build/source.h"
#include "core/catalog/catalog.h"
#include "core/common/text.h"
#include "core/compat/environment_rules.h"
#include "core/compat/surroundings.h"
#include "core/diagnosis/diagnose.h"
#include "core/discovery/environment.h"
#include "core/discovery/machine.h"
#include "core/fixes/offers.h"
#include "core/install/installer.h"
#include "core/plan/review.h"
#include "core/plan/saved_choices.h"
#include "core/verify/verify.h"

#include <QScopeGuard>

namespace opwright {
namespace {

using Steps = std::function<void(JobContext&, JobResult&)>;

/// Makes the findings specific to this machine, and points them into the job's log.
void explain(JobResult& result, const Facts& surroundings)
{
    QList<Findings*> lists{&result.findings};
    for (OpResult& op : result.ops)
        lists << &op.findings;
    for (Findings* findings : lists) {
        addFacts(*findings, surroundings);
        pointIntoLog(*findings, result.logFile);
        if (findings != &result.findings && surroundings.contains("ownBuild") && !result.delivered)
            offerToDrop(*findings);
    }
}

QStringList namesOfFailed(const QList<OpResult>& ops)
{
    QStringList names;
    for (const OpResult& op : ops) {
        if (op.state == OpState::Failed)
            names << op.name;
    }
    return names;
}

bool anyFailed(const JobResult& result)
{
    return hasError(result.findings) || !namesOfFailed(result.ops).isEmpty();
}

JobResult guarded(const JobObserver& observer, const CancelToken& cancel, const Facts& surroundings,
                  const Steps& steps)
{
    JobResult result;
    std::optional<JobContext> context;
    try {
        context.emplace(observer, cancel);
        result.logFile = context->logFile();
        steps(*context, result);
        result.status = anyFailed(result) ? Status::Failed : Status::Done;
    } catch (const Failure& failure) {
        result.findings.prepend(failure.finding);
        result.status = failure.status;
    } catch (const Cancelled&) {
        result.findings.prepend(makeFinding("cancelled"));
        result.status = Status::Cancelled;
    }
    explain(result, surroundings);
    for (const Finding& finding : context ? result.findings : Findings())
        context->record(nameOf(finding.severity) + ": " + finding.summary);
    return result;
}

/// The plan was made for a prediction; the real environment is judged before building in it.
Plan replanForCreated(const Plan& plan, const CancelToken& cancel)
{
    Choices choices = plan.choices;
    choices.python = plan.environment.python;
    choices.newEnvironment.clear();
    choices.ops = plan.ops;
    choices.accelerator = plan.toolchain.accelerator;
    const Assessment assessment = assess(choices, cancel);
    throwFirstError(assessment.findingsOfSelection());
    return makePlan(assessment);
}

void obtainWheel(const Plan& plan, const QString& source, JobContext& context, JobResult& result)
{
    result.wheel = plan.choices.wheel;
    if (plan.builds()) {
        const BuildResult built = buildWheel(plan, source, context);
        result.ops = built.ops;
        result.wheel = built.wheel;
    }
}

/// Returns whether every op in the wheel passed.
bool installAndProve(const Plan& plan, Transaction& transaction, JobContext& context,
                     JobResult& result)
{
    // Looked at again, as a Python may have been started during the build.
    if (plan.machine.isWindows && plan.environment.deepspeed) {
        if (const auto held =
                filesInUseProblem(probeEnvironment(plan.environment.python, context.cancel())))
            throw Failure(*held);
    }
    QList<OpResult> leftOut = result.ops;
    leftOut.removeIf([](const OpResult& op) { return op.state != OpState::Failed; });
    Plan installed = plan;
    for (const OpResult& op : leftOut)
        installed.ops.removeAll(op.name);
    installWheel(installed, result.wheel, transaction, context);
    result.installed = true;

    const Environment& environment = plan.environment;
    const Proof proof = verifyOps(environment, environment.sitePackages + "/deepspeed",
                                  plan.toolchain.accelerator, installed.ops, plan.machine, context);
    result.ops = proof.ops + leftOut;
    addMissing(result.findings, proof.findings);
    return namesOfFailed(proof.ops).isEmpty();
}

/// The smaller wheel is proven again, as those are then the files that stay.
bool installWhatPasses(const Plan& plan, Transaction& transaction, JobContext& context,
                       JobResult& result)
{
    while (!installAndProve(plan, transaction, context, result)) {
        const QString smaller = plan.choices.skipFailed
                                    ? deliverWithoutFailed(result.wheel, result.ops, plan, context)
                                    : QString();
        if (smaller.isEmpty())
            return false;
        transaction.revertLastSwap();
        result.wheel = smaller;
    }
    return true;
}

void sumUpFailedOps(const Plan& plan, JobResult& result)
{
    const QStringList failed = namesOfFailed(result.ops);
    const Facts facts{{"failed", failed.join(", ")},
                      {"rest", result.survivors(plan).join(',')},
                      {"wheel", result.wheel}};
    if (result.delivered && !failed.isEmpty())
        result.findings << makeFinding("some-ops-failed/skipped", facts);
    else if (!facts["rest"].isEmpty())
        result.findings << makeFinding(
            result.wheel.isEmpty() ? "some-ops-failed" : "some-ops-failed/proof", facts);
}

void undoChanges(Transaction& transaction, JobContext& context, JobResult& result)
{
    if (transaction.hasChanges())
        context.startStage(Text::tr("Putting the environment back"));
    try {
        transaction.undo();
        result.rolledBack = std::exchange(result.installed, false);
    } catch (const Failure& failure) {
        result.findings << failure.finding << makeFinding("install-interrupted");
    }
}

void carryOut(Plan plan, JobContext& context, JobResult& result)
{
    const Review review = reviewOf(plan);
    for (const auto& [name, value] : review.settings)
        context.record(name + ": " + value);

    // Before the job, so that its own wheel is still there afterwards.
    if (plan.builds())
        prepareCache();
    // First, so that an unreachable index leaves no new environment behind.
    const QString source = plan.builds() ? obtainSource(plan, context) : QString();
    if (plan.createsEnvironment()) {
        createEnvironment(plan, context);
        result.createdEnvironment = true;
        plan = replanForCreated(plan, context.cancel());
    }
    if (plan.changesEnvironment()) {
        Transaction transaction(plan.environment, choicesToSave(plan));
        auto undo = qScopeGuard([&] { undoChanges(transaction, context, result); });
        installRequirements(plan, transaction, context);
        obtainWheel(plan, source, context, result);
        if (!result.wheel.isEmpty() && (plan.choices.goal == Goal::Build ||
                                        installWhatPasses(plan, transaction, context, result))) {
            transaction.commit();
            undo.dismiss();
            result.delivered = true;
        }
    } else {
        obtainWheel(plan, source, context, result);
        result.delivered = !result.wheel.isEmpty();
    }
    sumUpFailedOps(plan, result);
}

/// An op's own output gives only the general cause, whose fixes would not repeat the build.
void blameStaleness(const Finding& stale, JobResult& result)
{
    Finding fatal = stale;
    fatal.severity = Severity::Error;
    const auto isGeneral = [&](const Finding& finding) { return finding.cause == stale.cause; };
    for (OpResult& op : result.ops)
        std::replace_if(op.findings.begin(), op.findings.end(), isGeneral, fatal);
    result.findings << stale;
}

} // namespace

Findings JobResult::allFindings() const
{
    Findings all;
    for (const OpResult& op : ops)
        addMissing(all, op.findings, op.name);
    addMissing(all, findings);
    return all;
}

QStringList JobResult::survivors(const Plan& plan) const
{
    return delivered || namesOfFailed(ops).isEmpty() ? QStringList() : survivorsAmong(ops, plan);
}

JobResult runJob(const Plan& plan, const JobObserver& observer, const CancelToken& cancel)
{
    JobResult result =
        guarded(observer, cancel, surroundingsOf(plan.situation(), plan.toolchain),
                [&](JobContext& context, JobResult& outcome) { carryOut(plan, context, outcome); });
    if (result.delivered) {
        result.findings += plan.omissions;
        if (hasError(plan.omissions))
            result.status = Status::Failed;
    }
    return result;
}

Situation situationAfter(const Plan& plan, const JobResult& result)
{
    Situation situation{plan.choices, plan.machine, plan.environment};
    situation.choices.accelerator = plan.toolchain.accelerator;
    // The job itself may have left an install to undo.
    situation.environment.stamp.clear();
    if (result.createdEnvironment) {
        situation.choices.python = plan.environment.python;
        situation.choices.newEnvironment.clear();
    }
    return situation;
}

JobResult runVerification(const QString& python, const QStringList& ops,
                          const JobObserver& observer, const CancelToken& cancel)
{
    Facts surroundings;
    return guarded(observer, cancel, surroundings, [&](JobContext& context, JobResult& result) {
        validate({.ops = ops});
        const Environment environment = probeEnvironment(python, cancel);
        const Machine machine = scanMachine(cancel);
        surroundings = surroundingsOfLog({}, {.machine = machine, .environment = environment});
        for (const auto& problem : {openInstallProblem(environment), torchProblem(environment)}) {
            if (problem)
                throw Failure(*problem);
        }
        const Facts facts{{"python", environment.python}};
        if (!environment.deepspeed)
            throw Failure(makeFinding("deepspeed-not-installed", facts));
        const InstalledDeepSpeed& installed = *environment.deepspeed;
        const QStringList chosen = opsToVerify(installed, ops);
        if (chosen.isEmpty())
            throw Failure(makeFinding("op-not-prebuilt/none", facts));
        const Proof proof = verifyOps(environment, installed.folder, installed.accelerator, chosen,
                                      machine, context);
        result.ops = proof.ops;
        result.findings = proof.findings;
        if (const auto stale = staleOpsProblem(environment))
            blameStaleness(*stale, result);
    });
}

} // namespace opwright
