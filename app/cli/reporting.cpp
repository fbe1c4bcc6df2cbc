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
    QString text;
    for (const ReportBlock& block : outlineOfComparison(first, second, files)) {
        if (block.kind == ReportBlock::Kind::Verdict)
            text += Text::tr("%1.").arg(block.text) + '\n';
        else if (block.kind == ReportBlock::Kind::Heading)
            text += '\n' + block.text + '\n';
        else if (block.kind == ReportBlock::Kind::Table)
            text +=
                table(QList<QStringList>{block.headings} + mapped(block.rows, &ReportRow::cells));
    }
    const auto jsonOf = [](const Difference& row) {
        return QJsonObject{
            {"what", row.what}, {"first", orNull(row.first)}, {"second", orNull(row.second)}};
    };
    console.answer(text, {{"differences", arrayOf(differencesBetween(first, second), jsonOf)}});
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
        console.answerUnwrapped(markdownOf(report.data),
                                {{"report", report.data}, {"file", QJsonValue()}});
        return Status::Done;
    }
    saveReport(report, path);
    console.answer(Text::tr("Wrote %1. Read it before you share it.").arg(absolutePath(path)),
                   {{"report", report.data}, {"file", absolutePath(path)}});
    return Status::Done;
}

} // namespace opwright::cli
