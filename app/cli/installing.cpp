#include "commands.h"
#include "core/base/json_values.h"
#include "core/protocol/json.h"
#include "plain_text.h"

namespace opwright::cli {
namespace {

Status refuse(const Assessment& assessment, Console& console)
{
    JobResult result{.findings = assessment.findings() + assessment.omissions()};
    for (const PackageAssessment& each : assessment.packages) {
        PackageResult& package = result.packages.emplace_back(
            PackageResult{each.situation.package, each.situation.supply()});
        package.hasFailed = hasError(each.findingsOfSelection());
        for (const OpVerdict& op : each.ops) {
            if (op.selected && op.verdict != Verdict::Ready)
                package.ops << OpResult{op.name, OpState::Failed, {}, op.findings};
        }
    }
    console.listProblems(assessment.findingsToShow());
    QJsonObject json = toJson(result);
    const auto& work = assessment.groundwork;
    if (work)
        addNeeds(*work, json);
    console.answer((work ? describeNeeds(*work) : QString()) +
                       describe(assessment.findingsToShow()) +
                       Text::tr("Nothing was built or changed."),
                   json);
    // The command lacks an option.
    return hasCause(assessment.findings(), Cause::TargetUnknown) ? Status::BadInput
                                                                 : Status::Failed;
}

Status showPlan(const Assessment& assessment, Run& run)
{
    const Plan plan = Engine::planFor(assessment);
    Review review = reviewOf(plan);
    // Only the package index knows what the requirements depend on, so the review itself cannot
    // say.
    if (const auto failure =
            failureOf([&] { review.changes += textsOf(run.engine.resolvedChangesOf(plan)); }))
        run.console.addFinding(failure->finding.withSeverity(Severity::Warning));
    QJsonObject json = toJson(review);
    json["findings"] = toJson(assessment.findingsOfSelection() + plan.omissions);
    json["ops"] = QJsonArray();
    json["packages"] = packagesJson(plan);
    json["settings"] = toJson(plan);
    if (plan.groundwork)
        addNeeds(*plan.groundwork, json);
    run.console.answer(describePlan(assessment, review), json);
    return hasError(plan.omissions) ? Status::Failed : Status::Done;
}

} // namespace

Status conclude(const JobResult& result, Console& console, const QList<Fix>& nextSteps,
                const QString& moreText, const QJsonObject& moreJson)
{
    if (result.ops().isEmpty() && result.status == Status::BadInput) {
        console.fail(result.allFindings());
        return result.status;
    }
    console.listProblems(result.allFindings());
    QJsonObject json = toJson(result);
    json["next_steps"] = arrayOf(nextSteps, qOverload<const Fix&>(toJson));
    for (const QString& key : moreJson.keys())
        json[key] = moreJson[key];
    console.answer(describe(result) + moreText + describeSteps(nextSteps), json);
    return result.status;
}

Status reviewAndRun(Assessment assessment, Run& run)
{
    if (run.invocation.dryRun && assessment.isReady())
        return showPlan(assessment, run);
    const auto result = run.engine.carryOut(assessment, run.user);
    if (!result)
        return refuse(assessment, run.console);
    QJsonObject more;
    if (assessment.groundwork)
        addNeeds(*assessment.groundwork, more);
    return conclude(*result, run.console, nextStepsOf(Engine::planFor(assessment), *result), {},
                    more);
}

Status runRollback(Run& run)
{
    const Rollback rollback =
        run.engine.rollbackFor(run.invocation.request.python, run.invocation.request.project,
                               run.invocation.request.first().spec);

    const Review review{changesOf(rollback)};
    QString text = describe(review);
    if (!run.invocation.dryRun) {
        run.console.say(std::exchange(text, rollback.removesEnvironment
                                                ? Text::tr("The setup is undone.")
                                            : rollback.isOfFix ? Text::tr("The fix is undone.")
                                                               : Text::tr("The install is undone."))
                            .trimmed());
        run.user.requireConsent();
        run.engine.apply(rollback);
    }
    run.console.answer(text, {{"changes", arrayOf(review.changes)}, {"findings", QJsonArray()}});
    return Status::Done;
}

} // namespace opwright::cli
