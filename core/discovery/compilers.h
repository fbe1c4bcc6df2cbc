#pragma once

#include "core/base/host.h"
#include "core/model/environment.h"
#include "core/model/machine.h"

namespace opwright {

/// The compiler, where it is or where a job will put it. Nothing on a processor that it is not
/// pinned for.
std::optional<Compiler> portableCompiler(const Host& host);
/// Takes a path or a name on PATH, of the C or the C++ driver. Nothing unless it is a gcc or
/// clang that can read C++; on Windows, an MSVC toolset.
std::optional<Compiler> inspectCompiler(const QString& program, const Context& context);
/// What --compiler names. Throws Failure if that is no compiler.
Compiler chosenCompiler(const QString& name, const Context& context);
/// A scan lists a downloaded compiler by its path, which saved choices must not depend on.
QString lastingNameOf(const QString& compiler, const Host& host);
/// CXX first, then those on PATH, then conda's in `environment`, then Opwright's own.
QList<Compiler> findCompilers(const Environment& environment, const Context& context);

} // namespace opwright
