#pragma once

#include "finding.h"

namespace opwright {

/// What trying one of the compilers that work at run time has shown.
struct RunTimeCompiler {
    QString name;
    Phrase problem; ///< Empty if it works.
};

/// How a command that Opwright has run for the user has ended.
struct CommandResult {
    int status = 0;
    int signal = 0;    ///< Set if a signal has ended it.
    Findings findings; ///< What its output says about a failure.
};

} // namespace opwright
