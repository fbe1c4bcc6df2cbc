#pragma once

#include "core/base/host.h"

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
QStringList condaEnvironmentsIn(const QString& condarc);

} // namespace opwright
