#include "core/base/json_values.h"
#include "core/discovery/discovery.h"
#include "core/protocol/json.h"
#include "core/rules/rules.h"
#include "core/runtime/job_context.h"
#include "core/wording/report.h"
#include "engine.h"

#include <QDateTime>
#include <QFileInfo>
#include <QJsonDocument>
#include <QSysInfo>

namespace opwright {
namespace {

constexpr int buildLogsInBundle = 3;
constexpr qint64 bytesOfEachLogEnd = 4 << 20;

/// Whole lines only, so that no secret is cut into a form that redaction misses.
QString bothEndsOf(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return {};
    if (file.size() <= 2 * bytesOfEachLogEnd)
        return QString::fromUtf8(file.readAll());
    const QByteArray start = file.read(bytesOfEachLogEnd);
    file.seek(file.size() - bytesOfEachLogEnd);
    file.readLine();
    return QString::fromUtf8(start.left(start.lastIndexOf('\n') + 1) + "[...]\n" + file.readAll());
}

QJsonObject reportedMachine(const Machine& machine)
{
    QJsonObject json = toJson(Inventory{{}, machine});
    json.remove("interpreters");
    json["os"] = QSysInfo::prettyProductName();
    json["processor"] = machine.processor;
    json["cores"] = machine.resources.cores;
    return json;
}

QJsonObject reportedEnvironment(const Environment& environment)
{
    return {{"version", environment.version.toString()},
            {environment.package,
             environment.installed ? environment.installed->version : QJsonValue()},
            {"packages", objectOf(environment.packages)}};
}

} // namespace

ReportSubject Engine::reportSubjectFor(Choices choices) const
{
    ReportSubject subject;
    if (const auto failure = failureOf([&] { subject.assessment = assess(choices); })) {
        if (failure->status == Status::BadInput)
            throw Failure(*failure);
        return {.problems = forThisHost({failure->finding})};
    }
    const auto installed = subject.assessment->situation.environment.installed;
    if (!choices.ops.isEmpty() || !installed || installed->ops.isEmpty())
        return subject;
    choices.ops = installed->ops;
    if (choices.accelerator.isEmpty())
        choices.accelerator = installed->accelerator;
    if (choices.release.isEmpty() && choices.source.isEmpty())
        choices.release = versionOf(installed->version).toString();
    // It fails if what is installed has an op or an accelerator that Opwright does not know.
    failureOf([&] { subject.assessment = assess(choices); });
    return subject;
}

SetupReport Engine::report(const ReportSubject& subject) const
{
    const Context context = newContext();
    const auto& assessment = subject.assessment;
    SetupReport report{{{"format", reportFormat},
                        {"opwright", OPWRIGHT_VERSION},
                        {"created", QDateTime::currentDateTimeUtc().toString(Qt::ISODate)},
                        {"machine", reportedMachine(assessment ? assessment->situation.machine
                                                               : scanMachine(context))}}};
    QJsonObject& data = report.data;
    for (const char* key : {"environment", "check", "reasons", "command", "plan", "proof"})
        data[key] = QJsonValue();
    data["last_build"] = QJsonArray();
    Findings findings = subject.problems;
    std::optional<JobResult> job = subject.job;
    QStringList logs;
    if (assessment) {
        const Environment& environment = assessment->situation.environment;
        data["environment"] = reportedEnvironment(environment);
        data["check"] = toJson(*assessment);
        data["reasons"] = arrayOf(textsOf(assessment->toolchain.reasons));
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
        }
        if (!job && environment.installed && !environment.installed->ops.isEmpty())
            job = with(*m_cancel).verify(environment.python, {});
        m_cancel->throwIfCancelled();
    }
    if (job) {
        data["proof"] = toJson(*job);
        addMissing(findings, job->allFindings());
        if (!job->logFile.isEmpty())
            logs << job->logFile;
    }
    sortBySeverity(findings);
    data["findings"] = toJson(findings);
    for (const QString& log : logs)
        report.logs[QFileInfo(log).fileName()] = bothEndsOf(log);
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
