#include "installing.h"

#include "core/common/text.h"
#include "core/compat/environment_rules.h"
#include "core/discovery/environment.h"
#include "core/install/distributions.h"
#include "core/install/installer.h"
#include "core/job/assess.h"
#include "core/report/json.h"
#include "fixing.h"
#include "plain_text.h"

namespace opwright::cli {
namespace {

Status refuse(const Assessment& assessment, Console& console)
{
    JobResult result{.findings = assessment.findings + assessment.omissions()};
    for (const OpVerdict& op : assessment.ops) {
        if (op.selected && op.verdict != Verdict::Ready)
            result.ops << OpResult{op.name, OpState::Failed, {}, op.findings};
    }
    console.answer(describe(assessment.findingsOfSelection() + assessment.omissions()) +
                       Text::tr("Nothing was built or changed."),
                   toJson(result));
    return Status::Failed;
}

/// Only the package index knows what the requirements depend on, so the review itself cannot say.
QStringList resolvedPackageChanges(const Plan& plan, Console& console, const CancelToken& cancel)
{
    QStringList changes;
    if (plan.requirements.isEmpty() || plan.createsEnvironment())
        return changes;
    try {
        for (const QString& pinned : resolveRequirements(plan, cancel).value_or(QStringList())) {
            const QString name = normalisedName(pinned.section("==", 0, 0));
            const QString old = plan.environment.packages.value(name);
            changes << (old.isEmpty() ? Text::tr("Add %1.").arg(pinned)
                                      : Text::tr("Replace %1 %2 with %3.").arg(name, old, pinned));
        }
    } catch (Failure& failure) {
        failure.finding.severity = Severity::Warning;
        console.addFinding(failure.finding);
    }
    return changes;
}

QString describePlan(const Assessment& assessment, const Review& review)
{
    Findings warnings = assessment.findingsOfSelection();
    warnings.removeIf([](const Finding& finding) { return finding.severity != Severity::Warning; });
    return describe(review) + describe(warnings + assessment.omissions());
}

Status showPlan(const Assessment& assessment, Console& console, const CancelToken& cancel)
{
    const Plan plan = makePlan(assessment);
    Review review = reviewOf(plan);
    review.changes += resolvedPackageChanges(plan, console, cancel);
    QJsonObject json = toJson(review);
    json["findings"] = toJson(assessment.findingsOfSelection() + plan.omissions);
    json["ops"] = QJsonArray();
    console.answer(describePlan(assessment, review), json);
    return hasError(plan.omissions) ? Status::Failed : Status::Done;
}

} // namespace

void requireConsent(const Invocation& invocation, Console& console)
{
    if (invocation.yes)
        return;
    const QString reply =
        platform::isInteractive() ? console.ask(Text::tr("Go ahead? [y/N]")).toLower() : QString();
    if (reply != "y" && reply != "yes")
        throw Failure(makeFinding("consent-missing"));
}

Status conclude(const JobResult& result, Console& console)
{
    if (result.ops.isEmpty() && result.status == Status::BadInput)
        console.fail(result.findings);
    else
        console.answer(describe(result), toJson(result));
    return result.status;
}

Status reviewAndRun(Assessment assessment, const Invocation& invocation, Console& console,
                    const CancelToken& cancel)
{
    Fixer fixer(invocation, console, cancel);
    while (true) {
        assessment = fixer.withFixes(assessment);
        if (!assessment.isReady())
            return refuse(assessment, console);
        if (invocation.dryRun)
            return showPlan(assessment, console, cancel);
        const Plan plan = makePlan(assessment);
        console.say(describePlan(assessment, reviewOf(plan)).trimmed() + '\n');
        if (plan.changesEnvironment())
            requireConsent(invocation, console);
        const JobResult result = runJob(plan, console.observer(), cancel);
        if (!result.findings.isEmpty() && result.findings.first().cause == "changed-since-review")
            throw Failure(result.findings.first());
        const auto choices =
            result.status == Status::Failed && !result.delivered
                ? fixer.applyOne(result.allFindings(), situationAfter(plan, result), plan.ops)
                : std::nullopt;
        if (!choices)
            return conclude(result, console);
        assessment = assess(*choices, cancel);
    }
}

Status runRollback(const Invocation& invocation, Console& console, const CancelToken& cancel)
{
    const Environment environment = probeEnvironment(invocation.choices.python, cancel);
    if (environment.openInstall == OpenInstall::Running)
        throw Failure(makeFinding("environment-busy", {{"path", environment.prefix}}));
    if (const auto held = filesInUseProblem(environment))
        throw Failure(*held);
    const Review review{changesOf(planRollback(environment.sitePackages))};
    QString text = describe(review);
    if (!invocation.dryRun) {
        console.say(std::exchange(text, Text::tr("The install is undone.")).trimmed());
        requireConsent(invocation, console);
        rollBack(environment);
    }
    console.answer(text, {{"changes", QJsonArray::fromStringList(review.changes)},
                          {"findings", QJsonArray()}});
    return Status::Done;
}

} // namespace opwright::cli
