#pragma once

#include "core/model/fix.h"
#include "core/wording/status_rows.h"

#include <QJsonArray>

#include <cstdio>

namespace opwright::cli {

/// Answers go to standard output and everything else to standard error. With --json, standard
/// output carries the one object and nothing more.
class Console {
public:
    Console(bool json, bool isInIde) : m_json(json), m_isInIde(isInIde) {}

    /// Prints whichever of the two forms was asked for.
    void answer(const QString& text, const QJsonObject& json);
    /// For a document or a script, whose lines must stay as they are.
    void answerUnwrapped(const QString& text, const QJsonObject& json);
    /// For text that a shell will run, which no finding may be part of.
    void answerForShell(const QString& text, const QJsonObject& json);
    void fail(const Findings& findings);
    /// These come with the answer, whatever it turns out to be.
    void addFinding(const Finding& finding);
    void noteApplied(const Offer& offer);
    /// The user has said no, so the failure that follows is told as no error.
    void noteDeclined() { m_wasDeclined = true; }
    /// For an IDE, one line for each error and warning, which leads to its file or else to its
    /// fixes.
    void listProblems(const Findings& findings);
    void say(const QString& text);
    /// A list to choose from. Each entry has its lines, of which the empty ones are left out.
    void sayNumbered(const QList<QStringList>& entries);
    /// Throws Cancelled if the user interrupts or ends the input.
    QString ask(const QString& question);
    /// Streams a job's stages, log and progress.
    JobObserver observer();

private:
    void sayUnwrapped(const QString& text);
    void print(const QString& text, QJsonObject json, int columns);
    void showProgress(const CompileProgress& progress);
    void clearProgress();

    bool m_json;
    bool m_isInIde;
    Findings m_findings;
    QJsonArray m_applied;
    bool m_wasDeclined = false;
    bool m_progressShown = false;
    int m_loggedTenths = 0;
};

/// Whether a line can be drawn again in place.
bool canRedraw(std::FILE* stream);

/// Without control codes, as paths and tools' output must not steer the terminal. On a terminal,
/// and unless NO_COLOR is set, headings and the words for states are coloured.
void writeText(std::FILE* stream, QString text);

/// One character.
QString signOf(Mark mark);

/// A line that begins with it is a command or a file's line, which is never broken.
constexpr QLatin1StringView commandIndent("        ");
/// 0 for a pipe or a file, whose lines stay whole for the programs that read them.
int columnsOf(std::FILE* stream);
/// Breaks long lines between words, unless `columns` is 0. A fix's command moves below its title.
QString wrapped(const QString& text, int columns);
/// In columns; a Chinese character takes two.
qsizetype displayWidth(const QString& text);

} // namespace opwright::cli
