#pragma once

#include "core/model/file_change.h"
#include "core/model/fix.h"
#include "core/model/inventory.h"
#include "core/model/results.h"
#include "core/model/rollback.h"

#include <QCoreApplication>

namespace opwright {

/// The translation context of everything that is not a widget.
class Text {
    Q_DECLARE_TR_FUNCTIONS(Text)
};

// These are translated each time, so that they follow a change of language.

QString textOf(const Phrase& phrase);
QStringList textsOf(const Phrases& phrases);
/// Inside Opwright, Windows' paths have forward slashes. Any other value stays as it is.
QString withBackslashesIfPath(QString value);
/// A part in [[ ]] of its cause's summary goes if it lacks a fact.
QString summaryOf(const Finding& finding);
/// "2 min 5 s"
QString durationText(qint64 seconds);

/// Each language's own name, by its code.
QMap<QString, QString> languages();

/// Translates all text that is made from now on. An empty `code` follows the system.
void useLanguage(const QString& code);
/// What Text::tr gives for `source` in each language.
QStringList inEveryLanguage(const char* source);

// Phrases that the command line and the wizard share.

/// "torch 2.11.0 (CUDA 13.0)", "torch 2.10.0 (CPU)" or "no torch".
QString torchText(const std::optional<TorchBuild>& torch);

// The words for states, which are the same in every front end and in the report.

QString wordFor(Verdict verdict);
/// A ready op that is in place already is called installed.
QString wordFor(const OpVerdict& op);
QString wordFor(OpState state);
QString wordFor(Task task);
/// Empty for none.
QString wordFor(Relevance relevance);
/// The word for what JSON calls so; the name itself if it is no state or severity.
QString wordForJson(const QString& name);

/// What is wrong with it; empty if nothing is.
QString remarkOn(const Interpreter& interpreter);
/// The environment's packages that have compiled code; empty if it has none.
QString installedText(const Interpreter& interpreter);

/// The finding's summary, after the ops that it concerns unless it names them itself.
QString headlineOf(const Finding& finding);
/// "line 12: " and its text.
QString lineText(const LogLine& line);
QString headlineOf(const Diagnosis& diagnosis);

QString canaryText(const OpResult& canary);

/// The setting that needs it, or else what it is for.
QString purposeText(const OpVerdict& op, const Package& package);
/// Each chosen op with its state and its purpose, and then those that the goal has to do without.
QStringList selectionLines(const PackageAssessment& assessment);

/// Whether the ops that cannot be built matter to someone who only trains; empty if all can be.
QString trainingText(const PackageAssessment& assessment);

/// One sentence on how a job ended. It never calls an op that only loaded proven.
QString headlineOf(const JobResult& result);

/// What the user may want to do after this job, each with its command.
QList<Fix> nextStepsOf(const Plan& plan, const JobResult& result);

/// One sentence on the CUDA versions of the driver, torch and the toolkit.
QString describeCudaVersions(const Situation& situation, const Toolchain& toolchain);

/// A line of a job's log, with a compiler's error in the form that IDE consoles make clickable.
QString consoleLineOf(const QString& op, const QString& line);

/// A finding in that form. It leads to the file that it is about, or else to that line of `notes`.
QString problemLineOf(const Finding& finding, const QString& notes, qsizetype line);

using NamedValues = QList<std::pair<QString, QString>>;

/// A plan in words, for the user to consent to.
struct Review {
    QStringList changes; ///< All that happens outside Opwright's own folders.
    NamedValues settings;
    QStringList corrections;
    NamedValues estimates;
};

Review reviewOf(const Plan& plan);
QStringList changesOf(const Rollback& rollback);
/// What applying it does outside the plan; empty if nothing.
QString consequenceOf(const Offer& offer);
/// Empty if it downloads nothing, or that is unknown.
QString downloadText(const Fix& fix);
/// The part of its settings that names the source and the tools.
NamedValues toolsOf(const Plan& plan);

/// Where each wheel of the result is, preferring the copy that a project keeps.
NamedValues wheelsOf(const JobResult& result);
/// The command that repeats this setup, with what Opwright chose spelled out.
QString commandFor(const Assessment& assessment);

/// Opwright's, in the user's language.
QList<IdeEntry> entriesForIde(Ide ide);
/// Whether the entry is exactly one of Opwright's, in any language.
bool isOwnEntry(Ide ide, const IdeEntry& entry);
/// For the user to consent to.
QString describe(const IdeChange& change);

} // namespace opwright
