#include "logged_job.h"

#include "core/diagnosis/diagnosis.h"
#include "core/rules/rules.h"
#include "core/wording/wording.h"

namespace opwright {
namespace {

/// Makes the findings specific to this machine, and points them into the job's log.
void localise(Findings& findings, const Facts& surroundings, const JobContext& context)
{
    // What a build has printed goes on to the terminal and into answers.
    for (Finding& finding : findings) {
        finding.facts.set(Fact::Detail, context.hidingSecrets(finding.facts.text(Fact::Detail)));
        finding.evidence.text = context.hidingSecrets(finding.evidence.text);
        for (LogLine& line : finding.followOns)
            line.text = context.hidingSecrets(line.text);
    }
    findings = withFacts(findings, surroundings);
    pointIntoLog(findings, context.logFile());
}

} // namespace

JobResult runLogged(const Context& outer, const JobObserver& observer, const QString& builtPython,
                    const Facts& surroundings, const JobSteps& steps)
{
    JobResult result{Status::Done};
    std::optional<JobContext> context;
    try {
        context.emplace(outer, observer, textOf, builtPython);
        result.logFile = context->logFile();
        steps(*context, result);
        if (result.status == Status::Done &&
            (hasError(result.allFindings()) || !namesOfFailed(result.ops()).isEmpty()))
            result.status = Status::Failed;
    } catch (...) {
        const Failure failure = currentFailure();
        result.findings.prepend(failure.finding);
        result.status = failure.status;
    }
    if (!context) {
        result.findings = withFacts(result.findings, surroundings);
        return result;
    }
    context->recordHeading("End");
    localise(result.findings, surroundings, *context);
    for (PackageResult& each : result.packages) {
        localise(each.findings, each.surroundings, *context);
        for (OpResult& op : each.ops) {
            localise(op.findings, each.surroundings, *context);
            if (each.supply != Supply::Kept && each.package.choosesOps() && !result.delivered)
                offerToDrop(op.findings);
        }
    }
    for (const Finding& finding : concatenated(result.packages, [](const PackageResult& each) {
                                      return each.findings;
                                  }) + result.findings)
        context->record(nameOf(finding.severity) + ": " + summaryOf(finding));
    return result;
}

} // namespace opwright
