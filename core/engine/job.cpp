#include "core/compile/cache.h"
#include "core/compile/compile.h"
#include "core/diagnosis/diagnosis.h"
#include "core/discovery/discovery.h"
#include "core/install/install.h"
#include "core/rules/judges.h"
#include "core/rules/rules.h"
#include "core/runtime/distributions.h"
#include "core/toolchain/portable.h"
#include "core/verify/verify.h"
#include "core/wording/wording.h"
#include "engine.h"
#include "projects.h"

#include <QScopeGuard>

namespace opwright {
namespace {

using Steps = std::function<void(JobContext&, JobResult&)>;

/// Makes the findings specific to this machine, and points them into the job's log.
void localise(JobResult& result, const Facts& surroundings)
{
    QList<Findings*> lists{&result.findings};
    for (OpResult& op : result.ops)
        lists << &op.findings;
    for (Findings* findings : lists) {
        *findings = withFacts(*findings, surroundings);
        pointIntoLog(*findings, result.logFile);
        if (findings != &result.findings && surroundings.has(Fact::OwnBuild) && !result.delivered)
            offerToDrop(*findings);
    }
}

/// `surroundings` may be filled in by the steps.
JobResult guarded(const Context& outer, const JobObserver& observer, const QString& builtPython,
                  const Facts& surroundings, const Steps& steps)
{
    JobResult result;
    std::optional<JobContext> context;
    try {
        context.emplace(outer, observer, textOf, builtPython);
        result.logFile = context->logFile();
        steps(*context, result);
        const bool anyFailed = hasError(result.findings) || !namesOfFailed(result.ops).isEmpty();
        result.status = anyFailed ? Status::Failed : Status::Done;
    } catch (...) {
        const Failure failure = currentFailure();
        result.findings.prepend(failure.finding);
        result.status = failure.status;
    }
    localise(result, surroundings);
    for (const Finding& finding : context ? result.findings : Findings())
        context->record(nameOf(finding.severity) + ": " + summaryOf(finding));
    return result;
}

/// Returns whether every op in the wheel passed.
bool installAndProve(const Plan& plan, Transaction& transaction, JobContext& context,
                     JobResult& result)
{
    // Looked at again, as a Python may have been started during the build.
    if (plan.machine.isWindows && plan.environment.installed)
        throwFirstError(filesInUseProblem(probeEnvironment(plan.environment.python, context)));
    const QList<OpResult> leftOut = filtered(result.ops, &OpResult::hasFailed);
    Plan installed = plan;
    for (const OpResult& op : leftOut)
        installed.ops.removeAll(op.name);
    installWheel(installed, result.wheel, transaction, context);
    result.installed = true;

    const Environment& environment = plan.environment;
    const Proof proof = verifyOps(environment, environment.sitePackages + '/' + plan.package.name,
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

void runPlan(Plan plan, const Engine& engine, JobContext& context, JobResult& result)
{
    for (const auto& [name, value] : reviewOf(plan).settings)
        context.record(name + ": " + value);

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
        installRequirements(plan, transaction, context);
        result.wheel =
            plan.builds() ? buildWheel(plan, source, context, result.ops) : plan.choices.wheel;
        if (!result.wheel.isEmpty() && (plan.choices.goal == Goal::Build ||
                                        installWhatPasses(plan, transaction, context, result))) {
            // The proven ops stay, even if the project cannot be made to keep them.
            if (const auto failure = failureOf([&] {
                    if (plan.pinsWheel)
                        result.pinnedWheel = pinWheel(plan, result.wheel, transaction, context);
                }))
                result.findings << failure->finding;
            transaction.commit();
            undo.dismiss();
            result.delivered = true;
        }
    } else {
        result.wheel = buildWheel(plan, source, context, result.ops);
        result.delivered = !result.wheel.isEmpty();
    }
    sumUpFailedOps(plan, result);
}

/// An op's own output gives only the general cause, whose fixes would not repeat the build.
void blameStaleness(const Finding& stale, JobResult& result)
{
    const auto isGeneral = [&](const Finding& finding) { return finding.is(stale.cause); };
    result.findings.removeIf(isGeneral);
    for (OpResult& op : result.ops)
        std::ranges::replace_if(op.findings, isGeneral, stale.withSeverity(Severity::Error));
    result.findings << stale;
}

} // namespace

JobResult Engine::run(const Plan& plan) const
{
    const auto changed = qScopeGuard([this] { forget(); });

    const auto steps = [&](JobContext& context, JobResult& outcome) {
        runPlan(plan, *this, context, outcome);
    };
    JobResult result =
        guarded(newContext(), m_observer, plan.environment.python, surroundingsOfJob(plan), steps);
    if (result.delivered) {
        result.findings += plan.omissions;
        if (hasError(plan.omissions))
            result.status = Status::Failed;
    }
    return result;
}

JobResult Engine::verify(const QString& python, const QStringList& ops) const
{
    const Context outer = newContext();
    Facts surroundings = fact::shell(outer.shell());
    return guarded(
        outer, m_observer, {}, surroundings, [&](JobContext& context, JobResult& result) {
            validate({.ops = ops}, package());
            Environment environment = probeEnvironment(python, context);
            Machine machine = scanMachine(context);
            askTorchForGpus(environment, machine, context);
            noteMissedGpu(environment, machine);
            surroundings = surroundingsOfLog(
                {}, {.package = package(), .machine = machine, .environment = environment});
            throwFirstError(openInstallProblem(environment) + torchProblem(environment, machine));
            result.findings = replacedBuildProblem(environment);
            const auto facts = fact::python(environment.python);
            if (!environment.installed)
                throw Failure(Cause::PackageNotInstalled, facts);
            const InstalledPackage& installed = *environment.installed;
            const QStringList chosen = opsToVerify(installed, ops, package());
            if (chosen.isEmpty())
                throw Failure(Cause::OpNotPrebuiltNone, facts);
            const Proof proof = verifyOps(environment, installed.folder, installed.accelerator,
                                          chosen, machine, context);
            result.ops = proof.ops;
            result.findings += proof.findings;
            for (const Finding& stale : staleOpsProblem(environment))
                blameStaleness(stale, result);
        });
}

Phrases Engine::resolvedChangesOf(const Plan& plan) const
{
    Phrases changes;
    if (plan.requirements.isEmpty() || plan.createsEnvironment())
        return changes;
    for (const QString& pinned : resolveRequirements(plan, newContext())) {
        const QString name = normalisedName(pinned.section("==", 0, 0));
        const QString old = plan.environment.packages.value(name);
        changes << (old.isEmpty() ? say(Say::AddPackage, pinned)
                                  : say(Say::ReplacePackage, name, old, pinned));
    }
    return changes;
}

} // namespace opwright
