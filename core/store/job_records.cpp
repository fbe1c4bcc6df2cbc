#include "job_records.h"

#include "core/base/json_values.h"
#include "stored_file.h"

#include <QUuid>

namespace opwright {
namespace {

constexpr int jobRecordFormat = 1;
constexpr int mostJobRecords = 100;

QString jobRecordsFolder(const Host& host)
{
    return host.dataPath("history");
}

QJsonObject jsonOfJob(const StoredJob& job)
{
    const JobRecord& record = job.record;
    return {{"started", record.started.toUTC().toString(Qt::ISODateWithMs)},
            {"seconds", record.seconds},
            {"installs", record.goal == Goal::Install},
            {"is_setup", record.isOfSetup},
            {"status", static_cast<int>(record.status)},
            {"python", record.python},
            {"project", record.project},
            {"packages", arrayOf(record.packages)},
            {"names", arrayOf(record.names)},
            {"ops_ran", record.opsRan},
            {"ops_loaded", record.opsLoaded},
            {"ops_failed", record.opsFailed},
            {"cause", record.cause},
            {"log", record.logFile},
            {"wheels", arrayOf(record.wheels)},
            {"is_undone", record.isUndone},
            {"site_packages", job.sitePackages},
            {"undo_marks", arrayOf(job.undoMarks)}};
}

JobRecord jobRecordFrom(const QJsonObject& json)
{
    return {.started =
                QDateTime::fromString(json["started"].toString(), Qt::ISODateWithMs).toLocalTime(),
            .seconds = json["seconds"].toInt(),
            .goal = json["installs"].toBool() ? Goal::Install : Goal::Build,
            .isOfSetup = json["is_setup"].toBool(),
            .status = static_cast<Status>(json["status"].toInt(static_cast<int>(Status::Failed))),
            .python = json["python"].toString(),
            .project = json["project"].toString(),
            .packages = stringsOf(json["packages"]),
            .names = stringsOf(json["names"]),
            .opsRan = json["ops_ran"].toInt(),
            .opsLoaded = json["ops_loaded"].toInt(),
            .opsFailed = json["ops_failed"].toInt(),
            .cause = json["cause"].toString(),
            .logFile = json["log"].toString(),
            .wheels = stringsOf(json["wheels"]),
            .isUndone = json["is_undone"].toBool()};
}

} // namespace

QList<StoredJob> storedJobs(const Host& host)
{
    QList<StoredJob> jobs;
    for (const QString& file : entriesOf(jobRecordsFolder(host), "*.json")) {
        QJsonObject json;
        failureOf([&] { json = readStored(file, jobRecordFormat); });
        if (const JobRecord record = jobRecordFrom(json); record.started.isValid())
            jobs << StoredJob{record, json.value("site_packages").toString(),
                              stringsOf(json.value("undo_marks")), file};
    }
    std::ranges::sort(jobs, std::greater(),
                      [](const StoredJob& each) { return each.record.started; });
    return jobs;
}

void storeJob(const Host& host, const StoredJob& job)
{
    const QString fresh =
        QString("%1/%2-%3.json")
            .arg(jobRecordsFolder(host), job.record.started.toString("yyyy-MM-dd-hhmmss"),
                 QUuid::createUuid().toString(QUuid::Id128).left(8));
    failureOf([&] {
        writeStored(job.file.isEmpty() ? fresh : job.file, jobRecordFormat, jsonOfJob(job));
    });
    for (const StoredJob& old : storedJobs(host).mid(mostJobRecords))
        QFile::remove(old.file);
}

} // namespace opwright
