#pragma once

#include "inventory.h"

#include <functional>

namespace opwright {

inline Version oldestPython()
{
    return Version(3, 8);
}

/// One row per environment, read from files wherever they say enough. `onFound` sees each row
/// as soon as it is known; rows that need their program started come last.
QList<Interpreter> findInterpreters(const QString& project, const CancelToken& cancel,
                                    const std::function<void(const Interpreter&)>& onFound = {});

/// The interpreter of a project's own environment. Throws Failure unless there is exactly one.
QString pythonOfProject(const QString& project);

/// The index of the one to start with, or -1: of those with torch, one with an unfinished install,
/// an activated one, or the first whose torch has CUDA. Never one from a project, as choosing it
/// runs it.
qsizetype bestInterpreter(const QList<Interpreter>& interpreters);

} // namespace opwright
