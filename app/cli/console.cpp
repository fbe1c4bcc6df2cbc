#include "console.h"

#include "core/engine/engine.h"
#include "core/protocol/json.h"
#include "plain_text.h"

#include <QJsonDocument>

#include <cstdio>

namespace opwright::cli {
namespace {

constexpr int barWidth = 25;

} // namespace

void Console::answer(const QString& text, const QJsonObject& json)
{
    print(text, json, columnsOf(stdout));
}

void Console::answerUnwrapped(const QString& text, const QJsonObject& json)
{
    print(text, json, 0);
}

void Console::print(const QString& text, QJsonObject json, int columns)
{
    clearProgress();
    json["schema"] = 1;
    if (!m_applied.isEmpty())
        json["applied"] = m_applied;
    if (!m_findings.isEmpty()) {
        QJsonArray all = json.value("findings").toArray();
        for (const QJsonValue finding : toJson(m_findings))
            all << finding;
        json["findings"] = all;
    }
    if (m_json)
        platform::writeText(stdout, QJsonDocument(json).toJson());
    else
        writeText(stdout, wrapped(text.trimmed() + '\n' + describe(m_findings), columns));
}

void Console::answerForShell(const QString& text, const QJsonObject& json)
{
    if (m_json) {
        answer({}, json);
        return;
    }
    if (!m_findings.isEmpty())
        say(describe(m_findings).trimmed());
    platform::writeText(stdout, text + '\n');
}

void Console::fail(const Findings& findings)
{
    if (m_wasDeclined) {
        say(m_applied.isEmpty() ? Text::tr("Nothing was changed.")
                                : Text::tr("The fixes stay, and nothing else was changed."));
    } else {
        listProblems(findings);
        say(describe(findings).trimmed());
    }
    if (m_json)
        answer({}, {{"findings", toJson(findings)}, {"ops", QJsonArray()}});
}

void Console::addFinding(const Finding& finding)
{
    addMissing(m_findings, {finding});
}

void Console::noteApplied(const Offer& offer)
{
    QJsonObject json = toJson(offer.fix);
    json["cause"] = idOf(offer.finding.cause);
    m_applied << json;
}

void Console::listProblems(const Findings& findings)
{
    if (!m_isInIde)
        return;
    const Findings problems = withoutNotes(findings + m_findings);
    const QStringList texts =
        mapped(problems, [](const Finding& problem) { return describe(Findings{problem}); });
    QString notes;
    failureOf([&] { notes = Engine::saveNotes(texts.join('\n')); });
    qsizetype line = 1;
    for (qsizetype index = 0; index < problems.size(); ++index) {
        sayUnwrapped(problemLineOf(problems[index], notes, line));
        line += texts[index].count('\n') + 1;
    }
}

void Console::say(const QString& text)
{
    sayUnwrapped(wrapped(text, columnsOf(stderr)));
}

void Console::sayNumbered(const QList<QStringList>& entries)
{
    const qsizetype width = QString::number(entries.size()).size() + 2;
    for (qsizetype index = 0; index < entries.size(); ++index)
        say(QString("%1. ").arg(index + 1, static_cast<int>(width)) +
            nonEmpty(entries[index]).join('\n' + QString(width + 2, ' ')));
}

void Console::sayUnwrapped(const QString& text)
{
    clearProgress();
    writeText(stderr, text + '\n');
}

QString Console::ask(const QString& question)
{
    clearProgress();
    writeText(stderr, wrapped(question, columnsOf(stderr)) + ' ');
    const auto line = platform::readTerminalLine();
    if (!line) {
        say({});
        throw Cancelled();
    }
    return *line;
}

void Console::clearProgress()
{
    if (std::exchange(m_progressShown, false))
        platform::writeText(stderr, "\r\x1b[K");
}

void Console::showProgress(const CompileProgress& progress)
{
    const int percent = static_cast<int>(progress.fraction * 100);
    QString text = QString::number(percent) + '%';
    if (progress.secondsLeft > 0)
        text = Text::tr("%1, about %2 left").arg(text, durationText(progress.secondsLeft));
    // A download and a build each have a bar of their own.
    if (m_loggedTenths == 10 && percent < 100)
        m_loggedTenths = 0;
    if (canRedraw(stderr)) {
        clearProgress();
        const QString done(percent * barWidth / 100, '#');
        writeText(stderr, "  [" + done.leftJustified(barWidth, '.') + "] " + text);
        m_progressShown = true;
    } else if (percent / 10 > m_loggedTenths) {
        m_loggedTenths = percent / 10;
        say("  " + text);
    }
}

JobObserver Console::observer()
{
    return {.stageStarted = [this](const Phrase& title) { say("== " + textOf(title)); },
            .logged = [this](const QString& op,
                             const QString& line) { sayUnwrapped(consoleLineOf(op, line)); },
            .progressed = [this](const CompileProgress& progress) { showProgress(progress); },
            .opChanged =
                [this](const OpResult& op) { say("  [" + op.name + "] " + wordFor(op.state)); },
            .downloaded =
                [this](qint64 bytes, qint64 total) {
                    // A log does not need ten lines for a download of a second.
                    if (total > (canRedraw(stderr) ? 0 : 20'000'000))
                        showProgress({std::min(1.0, static_cast<double>(bytes) /
                                                        static_cast<double>(total))});
                },
            .planned = [this](const Plan&) { m_loggedTenths = 0; }};
}

} // namespace opwright::cli
