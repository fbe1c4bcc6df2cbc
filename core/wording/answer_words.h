#pragma once

#include "core/model/job_record.h"
#include "status_rows.h"

namespace opwright {

// The first line of an answer: to a check, to an undoing, and of a job in the history.

/// "One thing is in the way", or how many are.
QString obstaclesText(qsizetype count);
/// Each once, as in "2 × RTX 4090" for one that is there twice.
QStringList counted(const QStringList& names);
/// Whether it can be built or set up, and if not, how many things are in the way.
QString answerOf(const Assessment& assessment);

/// "This undoes the install of DeepSpeed 0.20.3 in thesis."
QString summaryOf(const Rollback& rollback);
/// The same once it is done, with what is back in its place.
QString outcomeOf(const Rollback& rollback);

/// What it was for, as in "DeepSpeed 0.20.3 in thesis".
QString titleOf(const JobRecord& job);
/// "Installed, 2 ops ran", "Failed", "Stopped" or "Undone".
QString outcomeOf(const JobRecord& job);
Mark markOf(const JobRecord& job);

} // namespace opwright
