#include "guarded.h"
#include "core/diagnosis/diagnosis.h"
#include "core/rules/rules.h"
#include "core/wording/wording.h"

namespace opwright {
namespace {

/// What a build has printed goes on to the terminal and into answers.
void hideSecrets(Finding& finding, const JobContext& context)
{
    finding.facts.set(Fact::Detail, context.hidingSecrets(finding.facts.text(Fact::Detail)));
    finding.evidence.text = context.hidingSecrets(finding.evidence.text);
    for (LogLine& line : finding.followOns)
        line.text = context.hidingSecrets(line.text);
}

/// Makes the findings specific to this machine, and points them into the job's log.
void localise(JobResult& result, const Facts& surroundings,
              const std::optional<JobContext>& context)
{
    QList<Findings*> lists{&result.findings};
    for (OpResult& op : result.ops)
        lists << &op.findings;
    for (Findings* findings : lists) {
        for (Finding& finding : *findings) {
            if (context)
                hideSecrets(finding, *context);
        }
        *findings = withFacts(*findings, surroundings);
        pointIntoLog(*findings, result.logFile);
        if (findings != &result.findings && surroundings.has(Fact::OwnBuild) &&
            !surroundings.has(Fact::SamePackage) && !result.delivered)
            offerToDrop(*findings);
    }
}

} // namespace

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
    if (context)
        context->recordHeading("End");
    localise(result, surroundings, context);
    for (const Finding& finding : context ? result.findings : Findings())
        context->record(nameOf(finding.severity) + ": " + summaryOf(finding));
    return result;
}

} // namespace opwright
