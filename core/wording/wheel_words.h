#pragma once

#include "status_rows.h"

namespace opwright {

// What is said of the choice between keeping a package, a published wheel and a build.

/// Names the wheel, and says why it was passed over.
QString sentenceOf(const PassedWheel& wheel);
QStringList passedOverIn(const JobResult& result);
/// Why no wheel is taken, or no better one.
QStringList sentencesOf(const WheelSearch& search);
/// For each package that has anything to say: what takes the place of its build, from whom, how
/// large it is and what it saves, or else why it is built.
QStringList supplySentencesOf(const QList<Situation>& situations);
/// A few words, as in "Makers' wheel · 244 MB". Empty for a build and for the user's own wheel.
QString supplyChipOf(const Situation& situation);
/// Nothing where there are no wheels to speak of.
std::optional<StatusRow> supplyRowOf(const Assessment& assessment);

} // namespace opwright
