#pragma once

#include "core/diagnosis/diagnose.h"
#include "core/job/job.h"

namespace opwright {

// Phrases that the command line and the wizard share.

/// "torch 2.11.0 (CUDA 13.0)", "torch 2.10.0 (CPU)" or "no torch".
QString torchText(const std::optional<TorchBuild>& torch);

/// What is wrong with it, as "Word: sentence"; empty if nothing is.
QString remarkOn(const Interpreter& interpreter);

/// Its summary, after the ops that it concerns unless it names them itself.
QString headlineOf(const Finding& finding);
/// "line 12: " and its text.
QString lineText(const LogLine& line);
QString headlineOf(const Diagnosis& diagnosis);

QString canaryText(const OpResult& canary);

/// Whether the ops that cannot be built matter to someone who only trains; empty if all can be.
QString trainingText(const Assessment& assessment);

/// One sentence on how a job ended. It never calls an op that only loaded proven.
QString headlineOf(const JobResult& result);

/// What the user may want to do after this job, each with its command.
QList<Fix> nextStepsOf(const Plan& plan, const JobResult& result);

} // namespace opwright
