#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/parallel.h"
#include "core/discovery/discovery.h"
#include "core/protocol/json.h"
#include "core/rules/rules.h"
#include "core/runtime/job_context.h"
#include "core/runtime/python_task.h"
#include "core/runtime/storage.h"
#include "core/wording/report.h"
#include "engine.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QStorageInfo>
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

QJsonObject reportedMachine(const Machine& machine, const Host& host)
{
    QJsonObject json = toJson(Inventory{{}, machine});
    json.remove("interpreters");
    json["os"] = QSysInfo::prettyProductName();
    json["processor"] = machine.system.processor;
    json["cores"] = machine.resources.cores;
    json["processor_model"] = orNull(platform::processorModel());
    json["memory"] = platform::installedMemory();
    const QStorageInfo shared("/dev/shm");
    json["shared_memory"] = shared.isValid() ? shared.bytesTotal() : QJsonValue();
    json["interconnect"] = arrayOf(entriesOf("/sys/class/infiniband"),
                                   [](const QString& path) { return path.section('/', -1); });
    json["launchers"] =
        arrayOf(filtered(QStringList{"srun", "mpirun", "pdsh"},
                         [&](const QString& name) { return !host.findProgram(name).isEmpty(); }));
    json["image"] =
        orNull((host.variable("NVIDIA_PRODUCT_NAME") + ' ' +
                host.variable("NVIDIA_PYTORCH_VERSION", host.variable("APPTAINER_NAME")))
                   .trimmed());
    return json;
}

QJsonObject reportedEnvironment(const Situation& situation, const Context& context)
{
    const Environment& environment = situation.environment;
    const Recipe& recipe = situation.package.recipe;
    const auto installed = situation.installed();
    const QList<InstalledPackage> compiled =
        filtered(environment.installed.values(),
                 [](const InstalledPackage& each) { return !each.modules.isEmpty(); });
    QJsonObject json{{"version", environment.version.toString()},
                     {recipe.releases.option.isEmpty() ? "installed" : recipe.releases.option,
                      installed ? installed->version : QJsonValue()},
                     {"packages", objectOf(environment.packages)},
                     {"extensions", arrayOf(compiled, qOverload<const InstalledPackage&>(toJson))},
                     {"nccl", QJsonValue()},
                     {"own_report", QJsonValue()}};
    if (!environment.torch || !isProgram(environment.python))
        return json;
    const ScratchFolder scratch(context);
    Command python =
        workingIn(scratch, {environment.python, {}, context.cleanVariables(recipe), {}, 300});
    // As the user's own run would see it.
    if (const QString& name = recipe.build.variables.accelerator; context.variables.contains(name))
        python.environment.insert(name, context.variable(name));
    python.environment.prependPaths("PATH", {environment.scriptsDir});
    const bool hasOwnReport = installed && installed->hasRecord;
    const TaskResult result =
        PythonTask(python, "describe", about(situation.package, {{"is_installed", hasOwnReport}}),
                   context)
            .finish();
    json["nccl"] = orNull(result.answer["nccl"].toString());
    if (hasOwnReport)
        json["own_report"] =
            QString(result.process.output).remove(QRegularExpression(R"(\x1b\[[\d;]*m)")).trimmed();
    return json;
}

/// Whole lines only, as with a log.
QString startOf(const QString& text)
{
    constexpr qsizetype most = 64 << 10;
    return text.size() <= most ? text : text.left(text.lastIndexOf('\n', most) + 1) + "[...]";
}

/// The lines around its first error, or else its last ones.
QJsonObject reportedError(const QString& name, const QString& text, const Findings& findings)
{
    constexpr int shown = 40;
    const QStringList lines =
        QString(text).remove(QRegularExpression(R"(\x1b\[[\d;]*m|\r)")).split('\n');
    const QString evidence = errorsAmong(findings).value(0).evidence.text;
    qsizetype end = lines.size();
    for (qsizetype index = lines.size() - 1; index >= 0 && !evidence.isEmpty(); --index) {
        if (lines[index].contains(evidence))
            end = index + 5;
    }
    return {{"log", name},
            {"findings", toJson(findings)},
            {"text",
             startOf(lines.mid(std::max<qsizetype>(0, end - shown), std::min<qsizetype>(end, shown))
                         .join('\n')
                         .trimmed())}};
}

QJsonValue reportedConfiguration(const QString& file)
{
    if (file.isEmpty())
        return {};
    return QJsonObject{{"path", file}, {"text", startOf(readText(file).trimmed())}};
}

} // namespace

ReportSubject Engine::reportSubjectFor(Request request, bool namesOps) const
{
    ReportSubject subject;
    const auto tryToAssess = [&] {
        return failureOf([&] { subject.assessment = assess(request); });
    };
    auto failure = tryToAssess();
    if (failure && failure->finding.cause == Cause::ProjectFileUnreadable) {
        // That is one more thing to report.
        request.pinning = Pinning::Never;
        failure = tryToAssess();
    }
    if (failure && failure->status == Status::BadInput)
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
        wanted.ops = installed->ops;
        tools.accelerator = tools.accelerator.value_or(installed->accelerator);
        if (tools.architectures.isEmpty() && tools.accelerator == Accelerator::Cuda)
            tools.architectures = installed->architectures.join(';');
    }
    // It fails if what is installed has an op or an accelerator that Opwright does not know.
    tryToAssess();
    return subject;
}

SetupReport Engine::report(const ReportSubject& subject) const
{
    const Context context = newContext();
    std::optional<Assessment> assessment = subject.assessment;
    if (assessment && subject.job && subject.job->installed) {
        // It is from before the install.
        Request request = assessment->common().request;
        request.python = assessment->common().environment.python;
        request.newEnvironment.clear();
        failureOf([&] {
            assessment = reportSubjectFor(request, false).assessment.value_or(*assessment);
        });
    }
    SetupReport report{{{"format", reportFormat},
                        {"opwright", OPWRIGHT_VERSION},
                        {"created", QDateTime::currentDateTimeUtc().toString(Qt::ISODate)},
                        {"machine", reportedMachine(assessment ? assessment->common().machine
                                                               : scanMachine(context),
                                                    context)}}};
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
