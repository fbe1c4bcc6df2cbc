#pragma once

#include "core/job/job_context.h"

namespace opwright {

// The portable compiler: a downloaded clang, with thin headers in place of torch's. See
// docs/build-internals.md.

/// Puts it where the plan's toolchain says. A download that was cut off goes on. Throws Failure.
void obtainPortableCompiler(const PackagePlan& plan, JobContext& context);

// What it takes from an environment. Each is empty where that is missing.

QString pybind11FolderOf(const Environment& environment);
QString openMpLibraryOf(const Environment& environment);
/// Only Windows links with one.
QString pythonLibraryOf(const Environment& environment);
/// By a name such as "cudart". It is linked directly, so no import library is needed.
QString cudaLibraryOf(const QString& name, const Environment& environment,
                      const CudaToolkit& toolkit);

// In place of the trials: it may not be there yet, and it is the same program on every machine.

Findings tryPortable(const Environment& environment, const Toolchain& toolchain,
                     const Context& context);
LibraryGaps gapsForPortable(const Situation& situation, const Toolchain& toolchain);

/// The folder that has its program, its headers and its C++ library.
QString portableFolderOf(const Compiler& compiler);
/// The flags for the compiler's target and its own headers.
QStringList portableBaseFlags(const Compiler& compiler);
/// clang's flags for what these of nvcc ask of a GPU's code.
QStringList portableCudaFlags(const QStringList& nvccFlags, const Toolchain& toolchain);

} // namespace opwright
