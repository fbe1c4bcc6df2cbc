#include "tests/support/logs.h"

#include "core/diagnosis/diagnosis.h"
#include "tests/support/suite.h"

#include <QBuffer>

namespace opwright::test {

QString casePath(const QString& name)
{
    return OPWRIGHT_SOURCE_DIR "/tests/data/cases/" + name;
}

QList<LogCase> logCases()
{
    QList<LogCase> cases;
    for (const QString& row :
         QString(readFile(casePath("expected.tsv"))).trimmed().split('\n').mid(1)) {
        const QStringList cells = row.split('\t');
        cases << LogCase{cells[0], (cells[1] + ',' + cells[2]).split(',', Qt::SkipEmptyParts)};
        cases.last().causes.removeAll("none");
    }
    return cases;
}

Findings findingsOfLog(const QByteArray& log)
{
    QBuffer buffer;
    buffer.setData(log);
    buffer.open(QIODevice::ReadOnly);
    return diagnose(buffer, "log", deepSpeed(), CancelToken::never()).findings;
}

QStringList errorsOfLog(const QByteArray& log)
{
    Findings findings = findingsOfLog(log);
    findings.removeIf([](const Finding& finding) { return finding.severity != Severity::Error; });
    return causesOf(findings);
}

} // namespace opwright::test
