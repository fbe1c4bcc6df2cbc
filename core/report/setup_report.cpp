#include "setup_report.h"

#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/discovery/machine.h"
#include "core/job/explain.h"
#include "core/plan/command.h"
#include "core/plan/review.h"
#include "json.h"
#include "redaction.h"

#include <QDateTime>
#include <QFileInfo>
#include <QJsonDocument>
#include <QSysInfo>

namespace opwright {
namespace {

constexpr int buildLogsInBundle = 3;
constexpr qint64 bytesOfEachLogEnd = 4 << 20;

/// Newest first. A build's log opens with its settings, which name the interpreter.
QStringList buildLogsOf(const QString& python)
{
    QStringList logs;
    for (const QFileInfo& log :
         QDir(dataPath("logs")).entryInfoList({"*.log"}, QDir::Files, QDir::Time)) {
        QFile file(log.filePath());
        if (file.open(QIODevice::ReadOnly) &&
            file.read(4096).split('\n').value(1).contains(('(' + python + ')').toUtf8()))
            logs << log.filePath();
        if (logs.size() == buildLogsInBundle)
            break;
    }
    return logs;
}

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
    QJsonObject json = toJson({}, machine);
    json.remove("interpreters");
    json["os"] = QSysInfo::prettyProductName();
    json["processor"] = QSysInfo::currentCpuArchitecture();
    json["cores"] = machine.resources.cores;
    return json;
}

QJsonObject reportedEnvironment(const Environment& environment)
{
    QJsonObject packages;
    for (const auto& [name, version] : environment.packages.asKeyValueRange())
        packages[name] = version;
    return {{"version", environment.version.toString()},
            {"deepspeed", environment.deepspeed ? environment.deepspeed->version : QJsonValue()},
            {"packages", packages}};
}

std::optional<JobResult> proofOfInstalled(const Environment& environment, const CancelToken& cancel)
{
    if (!environment.deepspeed || environment.deepspeed->ops.isEmpty())
        return std::nullopt;
    JobResult result = runVerification(environment.python, {}, {}, cancel);
    if (result.status == Status::Cancelled)
        throw Cancelled();
    return result;
}

Findings findingsOfBuildLog(const QString& log, const QString& python, const CancelToken& cancel)
{
    try {
        return explainLogFile(log, python, cancel).diagnosis.findings;
    } catch (const Failure& failure) {
        return {failure.finding};
    }
}

} // namespace

SetupReport makeReport(const ReportSubject& subject, const CancelToken& cancel)
{
    const auto& assessment = subject.assessment;
    SetupReport report{{{"format", reportFormat},
                        {"opwright", OPWRIGHT_VERSION},
                        {"created", QDateTime::currentDateTimeUtc().toString(Qt::ISODate)},
                        {"machine", reportedMachine(assessment ? assessment->situation.machine
                                                               : scanMachine(cancel))}}};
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
        data["reasons"] = QJsonArray::fromStringList(assessment->toolchain.reasons);
        data["command"] = commandFor(*assessment);
        if (assessment->isReady())
            data["plan"] = toJson(reviewOf(makePlan(*assessment)));
        addMissing(findings, assessment->findingsOfSelection() + assessment->omissions());
        logs = buildLogsOf(environment.python);
        if (!job && !logs.isEmpty())
            data["last_build"] = toJson(findingsOfBuildLog(logs[0], environment.python, cancel));
        if (!job)
            job = proofOfInstalled(environment, cancel);
    }
    if (job) {
        data["proof"] = toJson(*job);
        addMissing(findings, job->allFindings());
        if (!job->logFile.isEmpty())
            logs << job->logFile;
    }
    std::stable_sort(findings.begin(), findings.end(),
                     [](const Finding& a, const Finding& b) { return a.severity < b.severity; });
    data["findings"] = toJson(findings);
    for (const QString& log : logs)
        report.logs[QFileInfo(log).fileName()] = bothEndsOf(log);
    return report;
}

SetupReport redacted(const SetupReport& report)
{
    const QJsonValue check = report.data["check"];
    Secrets secrets = Secrets::known(platform::prefixOfPython(check["python"].toString()));
    // What Opwright found by itself, such as a compiler's name, is no secret for being in a
    // variable.
    const QJsonArray facts{report.data["machine"], report.data["environment"], check["python"],
                           check["compiler"], check["cuda_toolkit"]};
    secrets.distrustVariables(QJsonDocument(facts).toJson());
    const Redactor redactor(ownIdentity(), secrets);
    SetupReport result{redactor.json(report.data).toObject(), report.logs};
    for (QString& log : result.logs)
        log = redactor.text(log);
    return result;
}

} // namespace opwright
