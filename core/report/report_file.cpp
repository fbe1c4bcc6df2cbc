#include "report_file.h"

#include "core/base/files.h"
#include "core/formats/zip_source.h"
#include "markup.h"

#include <QBuffer>
#include <QJsonDocument>

#include <kzip.h>

namespace opwright {
namespace {

QString reportFormOf(const QString& path)
{
    return QFileInfo(path).suffix().toLower();
}

QByteArray reportDocument(const QJsonObject& data, const QString& form)
{
    if (form == "json")
        return QJsonDocument(data).toJson();
    return (form == "md" ? markdownOf(data) : htmlOf(data)).toUtf8();
}

QByteArray reportBundle(const SetupReport& report, const QString& path)
{
    QBuffer buffer;
    KZip zip(&buffer);
    bool written = zip.open(QIODevice::WriteOnly);
    for (const QString form : {"html", "md", "json"})
        written = written && zip.writeFile("report." + form, reportDocument(report.data, form));
    for (const auto& [name, text] : report.logs.asKeyValueRange())
        written = written && zip.writeFile("logs/" + name, text.toUtf8());
    if (!written || !zip.close())
        throw Failure(Cause::ReportNotWritable, fact::path(path));
    return buffer.data();
}

QByteArray dataInBundle(const QString& path)
{
    FileWithReadLimit source(path);
    KZip zip(&source);
    const KArchiveFile* file =
        zip.open(QIODevice::ReadOnly) ? zip.directory()->file("report.json") : nullptr;
    const std::unique_ptr<QIODevice> device(file ? file->createDevice() : nullptr);
    return device ? device->read(std::clamp<qint64>(file->size(), 0, largestRecord)) : QByteArray();
}

} // namespace

void checkReportPath(const QString& path)
{
    if (!QStringList{"html", "md", "json", "zip"}.contains(reportFormOf(path)))
        throw badInput(Cause::ReportNotWritableForm, fact::path(path));
    if (QFileInfo(absolutePath(path)).isDir() || !canWrite(parentOf(absolutePath(path))))
        throw badInput(Cause::ReportNotWritable, fact::path(path));
}

void saveReport(const SetupReport& report, const QString& path)
{
    checkReportPath(path);
    const QString form = reportFormOf(path);
    writeFile(absolutePath(path),
              form == "zip" ? reportBundle(report, path) : reportDocument(report.data, form));
}

QJsonObject loadReport(const QString& path)
{
    const QByteArray content = readFileUpTo(absolutePath(path), largestRecord);
    const QByteArray json = content.startsWith("PK")  ? dataInBundle(absolutePath(path))
                            : content.startsWith('<') ? dataInHtml(content)
                                                      : content;
    QJsonObject data = QJsonDocument::fromJson(json).object();
    const int format = data.value("format").toInt();
    if (format < 1 || !data.contains("opwright") || !data.contains("machine"))
        throw badInput(Cause::ReportUnreadable, fact::path(path));
    if (format > reportFormat)
        throw badInput(Cause::ReportUnreadableNewer, fact::path(path));
    return data;
}

} // namespace opwright
