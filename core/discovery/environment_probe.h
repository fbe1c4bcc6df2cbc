#pragma once

#include "core/base/host.h"
#include "core/model/environment.h"

namespace opwright {

inline Version oldestPython()
{
    return Version(3, 8);
}

enum class ProbeDepth {
    Imports, ///< torch and the requirements are imported.
    Files,   ///< None, so that it works where they crash or hang.
};

/// Starts the interpreter that `target` names (a program, a name on PATH or an environment
/// folder) and imports its torch. The answer is reused until a package is added or removed.
/// Throws Failure if it is not a usable Python.
Environment probeEnvironment(const QString& target, const Context& context,
                             ProbeDepth depth = ProbeDepth::Imports);
/// What probeEnvironment() is likely to find, without the wait for torch. Nothing if there will be
/// no such wait.
std::optional<Environment> guessEnvironment(const QString& target, const Context& context);

} // namespace opwright
