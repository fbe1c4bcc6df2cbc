#include "core/base/text.h"
#include "core/python/python_task.h"
#include "diagnosis.h"
#include "log_matcher.h"
#include "log_reader.h"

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

Findings findingsIn(const QString& output, const Package& package)
{
    LogMatcher matcher(package);
    LogReader reader([&](int number, std::string_view text) { matcher.addLine(number, text); });
    reader.feed(output.toUtf8());
    reader.finish();
    LogSightings found = matcher.finish();
    // Opwright knows what it asked the tool for, so a harmless warning is no clue.
    found.sightings.removeIf(
        [](const Sighting& each) { return each.rule->rank == LogRule::Rank::Guess; });
    // In a job of Opwright's, the log need not say whose it is.
    if (!package.name.isEmpty() && !package.recipe.knowsSetup)
        found.facts += fact::otherPackage(package.name);
    return errorsAmong(rootCausesOf(found, {}));
}

bool isUnknown(const Finding& finding)
{
    return finding.is(Cause::UnknownError);
}

/// Where its evidence is a compiler's error. One that has no known cause is then told by its place.
Finding withSourceLine(Finding finding)
{
    const auto error = matchCompilerError(finding.evidence.text);
    if (!error.hasMatch())
        return finding;
    constexpr int longestShown = 300;
    const QString file = error.captured("file");
    const int line = error.captured(2).toInt();
    if (QDir::isAbsolutePath(file))
        finding.facts += fact::sourceLine(
            withoutControlCodes(readText(file).split('\n').value(line - 1).left(longestShown)));
    if (finding.cause != Cause::CompileFailed && finding.cause != Cause::BuildFailed)
        return finding;
    finding.cause =
        finding.cause == Cause::CompileFailed ? Cause::CompileFailedLine : Cause::BuildFailedLine;
    finding.facts += fact::path(file) + fact::name(fileNameOf(file)) + fact::line(line) +
                     fact::detail(error.captured("text"));
    return finding;
}

} // namespace

Diagnosis diagnose(QIODevice& log, const Phrase& name, const Package& package,
                   const CancelToken& cancel)
{
    LogMatcher matcher(package);
    LogReader reader([&](int number, std::string_view text) { matcher.addLine(number, text); });
    readAll(log, reader, cancel);
    if (reader.isBinary())
        throw badInput(Cause::LogUnreadableBinary, fact::path(name));
    const LogSightings found = matcher.finish();
    Diagnosis diagnosis{rootCausesOf(found, package), found.facts, reader.lineCount()};
    if (reader.endlessLine() > 0) {
        const Finding cut = makeFinding(Cause::LogUnreadableEndless,
                                        fact::path(name) + fact::line(reader.endlessLine()) +
                                            fact::size(sizeText(LogReader::longestLine)));
        if (diagnosis.findings.isEmpty() && reader.lineCount() <= reader.endlessLine())
            throw Failure(cut, Status::BadInput);
        diagnosis.findings << cut.withSeverity(Severity::Warning);
    }
    return diagnosis;
}

Findings recognise(const QString& output, const Package& package)
{
    return filtered(findingsIn(output, package), std::not_fn(isUnknown));
}

Phrase firstError(const ProcessResult& tool)
{
    const Findings findings = findingsIn(tool.output, {});
    return findings.isEmpty() ? endingOf(tool) : findings.first().evidence.text;
}

Findings explainFailure(const ProcessResult& tool, Finding otherwise, const Package& package)
{
    const Findings findings = findingsIn(tool.output, package);
    if (!findings.isEmpty() && !isUnknown(findings.first()))
        return mapped(withFacts(findings, otherwise.facts), withSourceLine);
    // A traceback tells its error on its last line.
    const bool isAtEnd =
        findings.isEmpty() || findings.first().evidence.text.startsWith("Traceback");
    const Phrase detail = isAtEnd ? endingOf(tool) : findings.first().evidence.text;
    otherwise.evidence = isAtEnd ? LogLine{0, detail.literal()} : findings.first().evidence;
    otherwise.facts.set(Fact::Detail, detail);
    return {withSourceLine(otherwise)};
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
