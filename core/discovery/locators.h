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

/// The interpreter in an environment folder, even if it is a dangling link; or empty.
QString pythonInPrefix(const QString& prefix);

struct IdeInterpreter {
    QString ide;
    QString program;
    bool isRemote = false; ///< Over SSH, or in WSL or a container.
};

std::optional<IdeInterpreter> pycharmInterpreterOf(const QString& project, const Host& host);
std::optional<IdeInterpreter> vscodeInterpreterOf(const QString& project, const Host& host);
/// PyCharm's settings, the newest release's first.
QStringList pycharmFolders(const Host& host);

// The folders for environments that a tool's settings name. None if the file is missing or broken,
// as the tool then makes no environments either.

QStringList condaEnvironmentsIn(const QString& condarc);
QString poetryEnvironmentsIn(const QString& configToml);

} // namespace opwright
