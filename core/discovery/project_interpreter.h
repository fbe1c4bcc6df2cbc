#pragma once

#include "core/base/host.h"
#include "core/model/finding.h"

namespace opwright {

/// The one that the project's IDE uses, or else its tool's, or else that of its one environment.
/// Reads files and runs nothing. `findings` gains what the user should know about it. Throws
/// Failure.
QString interpreterOfProject(const QString& project, Findings& findings, const Host& host);
/// `target`, unless that is only the folder of the interpreter which the project's IDE names.
QString interpreterMeant(const QString& target, const QString& project, const Host& host);
/// The interpreter of the environment that the shell has activated; empty if there is none. conda's
/// base counts only if `orBase`, as a shell activates that unasked.
QString activatedInterpreter(const Host& host, bool orBase);

} // namespace opwright
