#include "diagnose.h"

#include "core/common/text.h"
#include "failure.h"
#include "log_matcher.h"
#include "log_reader.h"
#include "root_causes.h"

#include <QFile>

namespace opwright {
namespace {

constexpr qint64 chunkSize = 256 << 10;

void readAll(QIODevice& log, LogReader& reader, const CancelToken& cancel)
{
    QByteArray chunk(chunkSize, Qt::Uninitialized);
    // A file's long line ends with the file. A pipe's may never.
    while (!reader.isBinary() && (reader.endlessLine() == 0 || !log.isSequential())) {
        const qint64 size = log.read(chunk.data(), chunkSize);
        cancel.throwIfCancelled();
        if (size <= 0)
            break;
        reader.feed({chunk.constData(), size});
    }
    reader.finish();
}

Findings findingsIn(const QString& output)
{
    LogMatcher matcher;
    LogReader reader([&](int number, std::string_view text) { matcher.addLine(number, text); });
    reader.feed(output.toUtf8());
    reader.finish();
    LogSightings found = matcher.finish();
    // Opwright knows what it asked the tool for, so a harmless warning is no clue.
    found.sightings.removeIf(
        [](const Sighting& each) { return each.rule->rank == LogRule::Rank::Guess; });
    return errorsAmong(rootCausesOf(found));
}

bool isUnknown(const Finding& finding)
{
    return finding.cause == "unknown-error";
}

} // namespace

Diagnosis diagnose(QIODevice& log, const QString& name, const CancelToken& cancel)
{
    LogMatcher matcher;
    LogReader reader([&](int number, std::string_view text) { matcher.addLine(number, text); });
    readAll(log, reader, cancel);
    if (reader.isBinary())
        throw badInput("log-unreadable/binary", {{"path", name}});
    const LogSightings found = matcher.finish();
    Diagnosis diagnosis{rootCausesOf(found), found.facts, reader.lineCount()};
    if (reader.endlessLine() > 0) {
        Finding cut =
            makeFinding("log-unreadable/endless", {{"path", name},
                                                   {"line", QString::number(reader.endlessLine())},
                                                   {"size", sizeText(LogReader::longestLine)}});
        if (diagnosis.findings.isEmpty() && reader.lineCount() <= reader.endlessLine())
            throw Failure(cut, Status::BadInput);
        cut.severity = Severity::Warning;
        diagnosis.findings << cut;
    }
    return diagnosis;
}

Findings recognise(const QString& output, const Facts& facts)
{
    Findings findings = findingsIn(output);
    findings.removeIf(isUnknown);
    addFacts(findings, facts);
    return findings;
}

Findings explainFailure(const QString& output, const QString& otherwise, const Facts& facts)
{
    Findings findings = findingsIn(output);
    if (findings.isEmpty() || isUnknown(findings.first())) {
        const LogLine first =
            findings.isEmpty() ? LogLine{0, lastLine(output).left(400)} : findings.first().evidence;
        findings = {makeFinding(otherwise, {{"detail", first.text}})};
        findings.first().evidence = first;
    }
    addFacts(findings, facts);
    return findings;
}

QString firstError(const QString& output)
{
    const Findings findings = findingsIn(output);
    return findings.isEmpty() ? lastLine(output).left(400) : findings.first().evidence.text;
}

void pointIntoLog(Findings& findings, const QString& logFile)
{
    QList<LogLine*> wanted;
    for (Finding& finding : findings) {
        wanted << &finding.evidence;
        for (LogLine& line : finding.followOns)
            wanted << &line;
    }
    for (LogLine* line : wanted)
        line->number = 0;
    wanted.removeIf([](const LogLine* line) { return line->text.isEmpty(); });
    QFile file(logFile);
    if (wanted.isEmpty() || !file.open(QIODevice::ReadOnly))
        return;
    // The last copy: earlier ones are from tries that were given up for a plainer command.
    LogReader reader([&](int number, std::string_view bytes) {
        const QString text = decodeLogText(bytes);
        for (LogLine* line : wanted) {
            if (text.contains(line->text))
                line->number = number;
        }
    });
    readAll(file, reader, CancelToken::never());
}

} // namespace opwright
