#include "commands.h"
#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/report/markup.h"
#include "core/report/outline.h"
#include "core/report/report_file.h"
#include "plain_text.h"

namespace opwright::cli {
namespace {

void compareReports(const QStringList& files, Console& console)
{
    const QJsonObject first = loadReport(files[0]);
    const QJsonObject second = loadReport(files[1]);
    QList<QStringList> rows{QStringList{QString()} + files};
    QJsonArray json;
    const auto shown = [](const QString& value) { return value.isEmpty() ? "-" : value; };
    for (const auto& [what, a, b] : differencesBetween(first, second)) {
        rows.append({what, shown(a), shown(b)});
        json << QJsonObject{{"what", what}, {"first", orNull(a)}, {"second", orNull(b)}};
    }
    console.answer(json.isEmpty() ? Text::tr("The two setups do not differ.")
                                  : Text::tr("What differs:") + '\n' + table(rows),
                   {{"differences", json}});
}

} // namespace

Status runReport(Run& run)
{
    const Invocation& invocation = run.invocation;
    Console& console = run.console;
    if (!invocation.compared.isEmpty()) {
        compareReports(invocation.compared, console);
        return Status::Done;
    }
    const QString& path = invocation.operand;
    if (!invocation.dryRun)
        checkReportPath(path);
    ReportSubject subject = run.engine.reportSubjectFor(invocation.request, run.namesOps);
    subject.log = invocation.log;
    SetupReport report = run.engine.report(subject);
    if (invocation.redact)
        report = run.engine.redacted(report);
    if (invocation.dryRun) {
        console.answer(markdownOf(report.data), {{"report", report.data}, {"file", QJsonValue()}});
        return Status::Done;
    }
    saveReport(report, path);
    console.answer(Text::tr("Wrote %1. Read it before you share it.").arg(absolutePath(path)),
                   {{"report", report.data}, {"file", absolutePath(path)}});
    return Status::Done;
}

} // namespace opwright::cli
