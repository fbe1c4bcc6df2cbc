#pragma once

#include "core/runtime/host.h"

#include <optional>

namespace opwright {

/// A place where an interpreter may be.
struct Candidate {
    QString program;
    QString kind;       ///< Empty if only its files can tell.
    bool mayRun = true; ///< False inside a project, whose files can come from anyone.
    QString version;    ///< Set where its files cannot be read.
};

/// Looks only at file names and settings. May name one environment several times.
QList<Candidate> locateInterpreters(const QString& project, const Host& host);

/// Where Poetry keeps the environments that are not in their projects.
QString poetryEnvironmentsFolder(const Host& host);
/// The environments that the lock file's tool keeps for the project in that folder or above it, in
/// the order in which it would take them. They may not exist yet.
QStringList environmentsOfLock(const QString& folder, const Host& host);
/// The interpreter in an environment folder, even if it is a dangling link; or empty.
QString pythonInPrefix(const QString& prefix);

struct IdeInterpreter {
    QString ide;
    QString program;
    bool isRemote = false; ///< Over SSH, or in WSL or a container.
    QString unknownName;   ///< In place of a program, if the IDE's own list lacks it.
};

// Both throw Failure if a file that would name it cannot be read.

std::optional<IdeInterpreter> pycharmInterpreterOf(const QString& project, const Host& host);
std::optional<IdeInterpreter> vscodeInterpreterOf(const QString& project, const Host& host);
/// The settings of PyCharm and IntelliJ IDEA, the newest release's first.
QStringList pycharmFolders(const Host& host);

// The folders for environments that a tool's settings name. None if the file is missing or broken,
// as the tool then makes no environments either.

QStringList condaEnvironmentsIn(const QString& condarc);
QString poetryEnvironmentsIn(const QString& configToml);

} // namespace opwright
