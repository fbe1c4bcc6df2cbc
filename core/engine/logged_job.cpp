#include "logged_job.h"

#include "core/diagnosis/diagnosis.h"
#include "core/rules/fixes.h"
#include "core/wording/wording.h"

namespace opwright {
namespace {

/// Makes the findings specific to this machine, and points them into the job's log.
void localise(Findings& findings, const Facts& fixFacts, const JobContext& context)
{
    // What a build has printed goes on to the terminal and into answers.
    for (Finding& finding : findings) {
        for (const Fact name : {Fact::Detail, Fact::SourceLine})
            finding.facts.set(name, context.hidingSecrets(finding.facts.text(name)));
        finding.evidence.text = context.hidingSecrets(finding.evidence.text);
        for (LogLine& line : finding.followOns)
            line.text = context.hidingSecrets(line.text);
    }
    findings = withFacts(findings, fixFacts);
    pointIntoLog(findings, context.logFile());
}

} // namespace

JobResult runLogged(const Context& outer, const JobObserver& observer, const QString& builtPython,
                    const Facts& fixFacts, const JobSteps& steps)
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
        result.findings = withFacts(result.findings, fixFacts);
        return result;
    }
    context->recordHeading("End");
    localise(result.findings, fixFacts, *context);
    for (PackageResult& each : result.packages) {
        localise(each.findings, each.fixFacts, *context);
        for (OpResult& op : each.ops) {
            localise(op.findings, each.fixFacts, *context);
            if (each.supply != Supply::Kept && each.package.choosesOps() && !result.delivered)
                offerToDrop(op.findings);
        }
    }
    for (const Finding& finding :
         concatenated(result.packages, &PackageResult::findings) + result.findings)
        context->record(nameOf(finding.severity) + ": " + summaryOf(finding));
    return result;
}

} // namespace opwright
