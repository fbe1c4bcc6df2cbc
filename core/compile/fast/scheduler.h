#pragma once

#include "core/job/job_context.h"
#include "core/toolchain/dialect.h"

namespace opwright {

/// One edge of the build graph. Paths are relative to the work folder.
struct Step {
    QString output;
    QStringList inputs;  ///< Only those that other steps make.
    QStringList command; ///< Without "-o output".
    QString title;
    QStringList ops;
    double cost = 0;
    bool isRemote = false; ///< A launcher has another machine do it.
};

/// The steps at the head of the longest chains come first, and so each comes after its inputs.
QList<Step> longestFirst(QList<Step> steps);

/// The scheduler makes one of these calls at a time. If one throws, all steps are stopped.
struct StepEvents {
    std::function<void(const Step&, const ProcessResult&, qint64 milliseconds)> finished;
    std::function<void()> waiting;
    std::function<void(const Step&)> started;
};

/// How many steps of one package run at once.
struct Slots {
    int here = 1;
    int remote = 0; ///< With none, remote steps take those here.
};

/// `place` gives the variables and the folder. The output appears only if the step succeeds.
ProcessResult runStep(const Step& step, const Dialect& dialect, Command place,
                      const CancelToken& cancel, const std::function<void()>& whileWaiting = {});
/// Runs as many of the steps as can succeed, in their order, on the cores that all the packages of
/// the job share.
void runSteps(const QList<Step>& steps, const Dialect& dialect, const Command& place, Slots room,
              const StepEvents& events, JobContext& context);

} // namespace opwright
