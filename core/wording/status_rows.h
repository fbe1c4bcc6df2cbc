#pragma once

#include "wording.h"

namespace opwright {

// What the wizard's pages and the terminal say of a machine, a check, a plan and its result.

enum class Mark { Good, Warning, Error, Off };

struct StatusRow {
    Subject subject;
    Mark mark;
    QString title;
    QString value; ///< What was found, or will be used. It is never a path.
    QString detail;
    QString path;
    Findings findings; ///< Errors first.
};

QString titleOf(Subject subject);
/// "2 × RTX 4090", or "RTX 4090 + A100"; empty for none.
QString gpusText(const QList<Gpu>& gpus);
/// The GPU, the driver, the CUDA toolkit and the compiler, as they stand to that torch.
QList<StatusRow> machineRows(const Machine& machine, const std::optional<TorchBuild>& torch);
/// Python, torch, the GPU, the toolkit, the compiler and the disk, and then any other subject that
/// has findings. Each error and warning to show is in one row.
QList<StatusRow> checkRows(const Assessment& assessment);
/// Which of those rows shows it.
Subject checkRowOf(const Finding& finding);
/// What several packages repeat stands once.
Findings eachOnce(const Findings& findings);

/// A few words for a table of ops, such as "Needs CUDA 13".
QString shortReasonOf(const OpVerdict& op, const PackageAssessment& assessment);
Mark markOf(Verdict verdict);
Mark markOf(OpState state);
Mark markOf(Severity severity);

/// The project's name for its own .venv, else the environment's folder, or "Python 3.12" for one
/// of the system's. It is never a path.
QString environmentName(const QString& python, const QString& project = {});
QString environmentName(const Situation& situation);
/// What the job will do, and whether that can be undone.
QString summaryOf(const Plan& plan);
/// Names what has happened, as in "DeepSpeed 0.20.3 is ready in thesis".
QString titleOf(const Plan& plan, const JobResult& result);
/// What was proven, or else what has become of the environment and the compiled files.
QString outcomeOf(const Plan& plan, const JobResult& result);

} // namespace opwright
