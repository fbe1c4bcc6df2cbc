#include "core/base/json_values.h"
#include "core/base/parallel.h"
#include "core/discovery/machine_scan.h"
#include "core/job/job_context.h"
#include "core/protocol/json.h"
#include "core/report/contents.h"
#include "core/report/redaction.h"
#include "core/rules/planning.h"
#include "engine.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QSysInfo>

namespace opwright {
namespace {

constexpr int buildLogsInBundle = 3;

/// An installed package's name stands for the folder, address or release that it was built from.
/// The index may lack that name, or have a stranger's package under it. Returns whether any did.
bool followOrigins(Request& request, const Engine& engine)
{
    bool hasFollowed = false;
    for (Wanted& wanted : request.packages) {
        Request built{.python = request.python, .project = request.project};
        built.first().spec = wanted.spec;
        if (wanted.spec.isEmpty() ||
            failureOf([&] { built = engine.requestToRebuild(built, false); }) ||
            built.first().spec.isEmpty())
            continue;
        hasFollowed |= wanted.spec != built.first().spec;
        wanted.spec = built.first().spec;
        request.project = built.project;
    }
    return hasFollowed;
}

} // namespace

ReportSubject Engine::reportSubjectFor(Request request, bool namesOps) const
{
    ReportSubject subject;
    const bool hasFollowed = followOrigins(request, *this);
    const auto tryToAssess = [&] {
        return failureOf([&] { subject.assessment = assess(request); });
    };
    auto failure = tryToAssess();
    if (failure && failure->finding.cause == Cause::ProjectFileUnreadable) {
        // The broken project file is one more thing to report.
        request.pinning = Pinning::Never;
        failure = tryToAssess();
    }
    // A folder that has gone since the install is no mistake in the command.
    if (failure && failure->status == Status::BadInput && !hasFollowed)
        throw Failure(*failure);
    if (failure)
        return {.problems = forThisHost({failure->finding})};
    const auto installed = subject.assessment->common().installed();
    if (!installed || !installed->hasRecord || request.packages.size() > 1)
        return subject;
    Wanted& wanted = request.first();
    ToolChoices& tools = request.tools;
    if ((wanted.spec + wanted.release + wanted.source + wanted.wheel).isEmpty())
        wanted.release = versionOf(installed->version).toString();
    if (!namesOps && !installed->ops.isEmpty() && installed->accelerator != Accelerator::Other) {
        wanted.ops = installed->opsAndParts();
        tools.accelerator = tools.accelerator.value_or(installed->accelerator);
        if (tools.architectures.isEmpty() && tools.accelerator == Accelerator::Cuda)
            tools.architectures = installed->architectures.join(';');
    }
    // Assessing fails if what is installed has an op or an accelerator that Opwright does not know.
    tryToAssess();
    return subject;
}

SetupReport Engine::report(const ReportSubject& subject) const
{
    const Context context = newContext();
    std::optional<Assessment> assessment = subject.assessment;
    // A setup that has nothing to build has only its environment to describe.
    if (assessment && assessment->packages.isEmpty()) {
        const Request request{.python = assessment->common().environment.python};
        assessment.reset();
        failureOf([&] { assessment = assess(request); });
    }
    if (assessment && subject.job && subject.job->installed) {
        // The given assessment is from before the install.
        Request request = assessment->common().request;
        request.python = assessment->common().environment.python;
        request.newEnvironment.clear();
        request.setup.reset();
        failureOf([&] {
            assessment = reportSubjectFor(request, false).assessment.value_or(*assessment);
        });
    }
    const Situation described =
        assessment ? assessment->common() : Situation{.machine = scanMachine(context)};
    SetupReport report{
        {{"format", reportFormat},
         {"opwright", OPWRIGHT_VERSION},
         {"created", QDateTime::currentDateTimeUtc().toString(Qt::ISODate)},
         {"machine", reportedMachine(described.machine, context)},
         {"overview", reportedOverview(described.machine, described.environment.torch)}}};
    QJsonObject& data = report.data;
    for (const char* key :
         {"environment", "check", "reasons", "command", "plan", "proof", "config", "last_error"})
        data[key] = QJsonValue();
    data["last_build"] = QJsonArray();
    Findings findings = subject.problems;
    std::optional<JobResult> job = subject.job;
    QStringList logs;
    if (assessment) {
        const Environment& environment = assessment->common().environment;
        auto ofEnvironment =
            startInParallel([&] { return reportedEnvironment(assessment->common(), context); });
        data["config"] = reportedConfiguration(
            std::ranges::max(mapped(assessment->packages, [](const PackageAssessment& each) {
                return each.situation.configuration.file;
            })));
        data["check"] = toJson(*assessment);
        data["reasons"] = arrayOf(textsOf(assessment->reasons()));
        data["command"] = commandFor(*assessment);
        if (assessment->isReady())
            data["plan"] = toJson(reviewOf(makePlan(*assessment)));
        addMissing(findings, assessment->findingsToShow());
        logs = logsOfBuilds(context, environment.python).mid(0, buildLogsInBundle);
        if (!job && !logs.isEmpty()) {
            Findings ofLog;
            const auto failure = failureOf(
                [&] { ofLog = explainFile(logs[0], environment.python).diagnosis.findings; });
            data["last_build"] = toJson(failure ? Findings{failure->finding} : ofLog);
            if (hasError(ofLog))
                data["last_error"] = reportedError(logs[0], bothEndsOf(logs[0]), ofLog);
        }
        const QStringList names = mapped(assessment->packages, [](const PackageAssessment& each) {
            return each.situation.package.name;
        });
        const QStringList provable = filtered(
            names, [&](const QString& name) { return !environment.installed[name].ops.isEmpty(); });
        if (!job && !provable.isEmpty())
            job = with(*m_cancel).verify(environment.python, provable);
        data["environment"] = ofEnvironment.get();
        m_cancel->throwIfCancelled();
    }
    if (job) {
        data["proof"] = toJson(*job);
        addMissing(findings, job->allFindings());
        if (!job->logFile.isEmpty())
            logs << job->logFile;
        if (job->status == Status::Failed)
            data["last_error"] =
                reportedError(job->logFile, bothEndsOf(job->logFile), job->allFindings());
    }
    if (!subject.log.isEmpty()) {
        const QString log = absolutePath(subject.log);
        const QString python = assessment ? assessment->common().environment.python : QString();
        const Findings ofLog = explainFile(log, python).diagnosis.findings;
        data["last_error"] = reportedError(log, bothEndsOf(log), ofLog);
        addMissing(findings, ofLog);
        logs << log;
    }
    sortBySeverity(findings);
    data["findings"] = toJson(findings);
    for (const QString& log : logs)
        report.logs[fileNameOf(log)] = bothEndsOf(log);
    return report;
}

SetupReport Engine::redacted(const SetupReport& report) const
{
    const Context context = newContext();
    const QJsonValue check = report.data["check"];
    Secrets secrets = Secrets::known(context, platform::prefixOfPython(check["python"].toString()));
    // What Opwright found by itself, such as a compiler's name, is no secret for being in a
    // variable.
    const QJsonArray facts{report.data["machine"], report.data["environment"], check["python"],
                           check["compiler"], check["cuda_toolkit"]};
    secrets.distrustVariables(QJsonDocument(facts).toJson());
    const Redactor redactor(identityOn(context), secrets);
    SetupReport result{redactor.json(report.data).toObject(), report.logs};
    for (QString& log : result.logs)
        log = redactor.text(log);
    return result;
}

} // namespace opwright
