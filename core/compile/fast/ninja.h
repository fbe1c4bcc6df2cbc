#pragma once

#include "core/base/child_process.h"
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

/// Those at the head of the longest chains first, which is the order in which ninja starts them.
QList<Step> longestFirst(QList<Step> steps);

struct NinjaEvents {
    std::function<void(const Step&, bool succeeded)> finished;
    std::function<void(const Step&, const QString& line)> printed;
    std::function<void()> waiting;
};

/// How many steps run at once.
struct Slots {
    int here = 1;
    int remote = 0; ///< With none, remote steps take those here.
};

/// Runs as many of the steps as can succeed. `ninja` gives the program, variables and folder.
ProcessResult runSteps(const QList<Step>& steps, const Dialect& dialect, Command ninja, Slots room,
                       const NinjaEvents& events, const CancelToken& cancel);

} // namespace opwright
