#pragma once

#include "core/process/variables.h"
#include "toolchain.h"

namespace opwright {

/// What the compiler or linker could not find.
struct LibraryGap {
    QString header;
    QString library;
    bool atLoad = false; ///< The linker finds it, but the loader will not.
    QString cxxVersion;  ///< It links, but the libstdc++ that Python loads lacks this version.
};

/// By need id; only the needs that are not met.
using LibraryGaps = QMap<QString, LibraryGap>;

/// Compiles and links a tiny program for each need of the catalog, with this toolchain.
LibraryGaps probeLibraries(const Situation& situation, const Toolchain& toolchain,
                           const CancelToken& cancel);

/// The variables that make compilers and build tools use this toolchain and no other.
Variables toolchainEnvironment(const Environment& environment, const Toolchain& toolchain);

} // namespace opwright
