#include "commands.h"
#include "core/base/parallel.h"
#include "core/protocol/json.h"
#include "core/wording/answer_words.h"
#include "core/wording/project_words.h"
#include "plain_text.h"

namespace opwright::cli {
namespace {

/// What a setup of the named project would do. Nothing where the user has asked about a package, or
/// the project's files do not say.
std::optional<Groundwork> groundworkOfProject(Run& run, Request& request)
{
    const Invocation& invocation = run.invocation;
    const bool wasAsked = request.setup.has_value();
    if (!wasAsked && (invocation.namesPackage || !Engine::canSetUp(invocation.project)))
        return std::nullopt;
    std::optional<Groundwork> work;
    const auto failure = failureOf([&] {
        run.engine.chooseForSetup(request, invocation.project);
        work = run.engine.groundworkFor(request);
    });
    if (failure && (wasAsked || request.python.isEmpty()))
        throw Failure(*failure);
    // The default package's verdicts need no index, and still stand.
    if (failure)
        run.console.addFinding(failure->finding.withSeverity(Severity::Warning));
    return work;
}

Assessment assessForCheck(Run& run, std::optional<Groundwork>& work)
{
    Request ofProject = run.invocation.request;
    const bool wasAsked = ofProject.setup.has_value();
    work = groundworkOfProject(run, ofProject);
    if (work && (wasAsked || work->situation.createsEnvironment()))
        return run.engine.assess(ofProject);
    chooseTarget(run);
    Assessment usual = run.engine.assess(run.invocation.request);
    const QStringList compiled =
        work ? mapped(filtered(work->dependencies, &Dependency::isCompiled), &Dependency::name)
             : QStringList();
    const bool hasOthers = !compiled.isEmpty() || (work && !work->undeclared.isEmpty());
    return hasOthers && !compiled.contains(usual.common().name()) ? run.engine.assess(ofProject)
                                                                  : usual;
}

/// They are no part of the verdict, so they come with it as warnings.
QString addRunTimeCompilers(const QList<RunTimeCompiler>& compilers, const QString& python,
                            Run& run, QJsonObject& json)
{
    for (const Finding& finding : run.engine.forThisHost(findingsOf(compilers, python)))
        run.console.addFinding(finding);
    json["run_time_compilers"] = toJson(compilers);
    const QString working = workingText(compilers);
    return working.isEmpty() ? working : working + '\n';
}

/// The answer and what is in the way come first, and what is only worth knowing last.
QString describeCheck(const Assessment& assessment, const std::optional<Groundwork>& work,
                      bool listsAllOps)
{
    const Findings all = eachOnce(assessment.findingsToShow());
    const auto paragraphOf = [&](bool areErrors) {
        const QString text = describe(filtered(all, [&](const Finding& each) {
            return (each.severity == Severity::Error) == areErrors;
        }));
        return text.isEmpty() ? text : text + '\n';
    };
    const bool awaitsSetup = assessment.groundwork && assessment.isReady() &&
                             Engine::planFor(assessment).changesEnvironment();
    const QString hint = awaitsSetup ? ' ' + Text::tr("Run 'opwright setup'.") : QString();
    return answerOf(assessment) + hint + "\n\n" + paragraphOf(true) +
           describe(checkRows(assessment)) + '\n' + (work ? describeNeeds(*work) : QString()) +
           describeOps(assessment, listsAllOps ? OpsShown::All : OpsShown::Counted) +
           describeSupply(assessment) + describeReasons(assessment) + paragraphOf(false);
}

} // namespace

Status runCheck(Run& run)
{
    std::optional<Groundwork> work;
    Assessment assessment = run.engine.mend(assessForCheck(run, work), run.user);
    const Situation& common = assessment.common();
    const QString python = common.environment.python;
    const bool exists = !common.createsEnvironment();
    auto compilers = startInParallel(
        [&] { return exists ? run.engine.runTimeCompilers(python) : QList<RunTimeCompiler>(); });
    std::optional<OpResult> canary;
    if (run.invocation.deep && !assessment.packages.isEmpty())
        canary = run.engine.testToolchain(assessment);
    run.console.listProblems(assessment.findingsToShow());
    QJsonObject json = toJson(assessment);
    if (canary)
        json["canary"] = toJson(*canary);
    work = assessment.groundwork ? assessment.groundwork : work;
    if (work)
        addNeeds(*work, json);
    const QString atRunTime = addRunTimeCompilers(compilers.get(), python, run, json);
    run.console.answer(describeCheck(assessment, work, run.invocation.listsAllOps) +
                           (canary ? canaryText(*canary) + '\n' : "") + atRunTime,
                       json);
    return assessment.isReady() && !hasError(assessment.omissions()) ? Status::Done
                                                                     : Status::Failed;
}

Status runVerify(Run& run)
{
    const Request& request = run.invocation.request;
    const QStringList specs = mapped(request.packages, &Wanted::spec);
    const JobResult result =
        run.engine.verify(request.python, run.invocation.all ? std::nullopt : std::optional(specs),
                          request.first().ops);
    if (!run.invocation.all || result.status == Status::BadInput ||
        result.status == Status::Cancelled)
        return conclude(result, run.console, headlineOf(result));
    QJsonObject json;
    QString text;
    failureOf([&] {
        text = addRunTimeCompilers(run.engine.runTimeCompilers(request.python), request.python, run,
                                   json);
    });
    return conclude(result, run.console, headlineOf(result), text, json);
}

} // namespace opwright::cli
