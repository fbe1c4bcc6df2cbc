#include "commands.h"
#include "core/base/json_values.h"
#include "core/protocol/json.h"
#include "core/wording/answer_words.h"
#include "plain_text.h"

namespace opwright::cli {
namespace {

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
    run.console.answer(summaryOf(plan) + "\n\n" + describePlan(assessment, review), json);
    return hasError(plan.omissions) ? Status::Failed : Status::Done;
}

} // namespace

Status refuse(const Assessment& assessment, Console& console)
{
    JobResult result{.findings = assessment.findings() + assessment.omissions()};
    for (const PackageAssessment& each : assessment.packages) {
        PackageResult& package = result.packages.emplace_back(
            PackageResult{each.situation.package, each.situation.supply()});
        package.search = each.situation.search;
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
    console.answer(answerOf(assessment) + "\n\n" + describe(assessment.findingsToShow()) + '\n' +
                       (work ? describeNeeds(*work) : QString()) + describeSupply(assessment) +
                       Text::tr("Nothing was built or changed."),
                   json);
    // The command lacks an option.
    return hasCause(assessment.findings(), Cause::TargetUnknown) ? Status::BadInput
                                                                 : Status::Failed;
}

Status conclude(const JobResult& result, Console& console, const QString& headline,
                const QString& moreText, const QJsonObject& moreJson)
{
    if (result.ops().isEmpty() && result.status == Status::BadInput) {
        console.fail(result.allFindings());
        return result.status;
    }
    console.listProblems(result.allFindings());
    QJsonObject json = toJson(result);
    json["next_steps"] = QJsonArray();
    for (const QString& key : moreJson.keys())
        json[key] = moreJson[key];
    console.answer(headline + "\n\n" + describe(result) + moreText, json);
    return result.status;
}

Status reviewAndRun(Assessment assessment, Run& run)
{
    if (run.invocation.dryRun && assessment.isReady())
        return showPlan(assessment, run);
    const auto result = run.engine.carryOut(assessment, run.user);
    if (!result)
        return refuse(assessment, run.console);
    const Plan plan = Engine::planFor(assessment);
    const QList<Fix> steps = nextStepsOf(plan, *result);
    QJsonObject more{{"next_steps", arrayOf(steps, qOverload<const Fix&>(toJson))}};
    if (assessment.groundwork)
        addNeeds(*assessment.groundwork, more);
    run.user.beginStep(GuideStep::Result);
    return conclude(*result, run.console,
                    Text::tr("%1.").arg(titleOf(plan, *result)) + ' ' + outcomeOf(plan, *result),
                    describeSteps(steps), more);
}

Status runRollback(Run& run)
{
    const Rollback rollback =
        run.engine.rollbackFor(run.invocation.request.python, run.invocation.request.project,
                               run.invocation.request.first().spec);

    const Review review{changesOf(rollback)};
    QString text = summaryOf(rollback) + "\n\n" + describe(review);
    if (!run.invocation.dryRun) {
        run.console.say(std::exchange(text, outcomeOf(rollback)).trimmed());
        run.user.requireConsent();
        run.engine.apply(rollback);
    }
    run.console.answer(text, {{"changes", arrayOf(review.changes)}, {"findings", QJsonArray()}});
    return Status::Done;
}

} // namespace opwright::cli
