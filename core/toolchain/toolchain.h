#pragma once

#include "core/model/assessment.h"
#include "core/runtime/host.h"

namespace opwright {

/// The variables that make compilers and build tools use this toolchain and no other.
Variables toolchainVariables(const Situation& situation, const Toolchain& toolchain,
                             const Context& context);

/// Debian's pyconfig.h includes one from /usr/include, which only the system's compilers search.
/// Empty for other Pythons.
QString folderWithPythonConfig(const Environment& environment, const Host& host);

QString languageStandardFlag(const Environment& environment);

/// The host compiler and the architectures, as nvcc takes them.
QStringList nvccTargetFlags(const Toolchain& toolchain);

/// What setuptools and torch add to the build's commands from CFLAGS and its like.
struct UsersFlags {
    QStringList compile;
    QStringList link;
    QStringList settings; ///< NAME=VALUE of the variables that count.

    /// For one run that does both. What only the link gets does not help to find a header.
    QStringList together() const;
};
UsersFlags usersFlags(const Situation& situation, const Host& host);

// What only starting one candidate's tools can tell.

/// Why the compiler, or nvcc with it, cannot build a small file. A pass is remembered until one of
/// the programs or headers that it used changes.
Findings tryCompiler(const Situation& situation, const Toolchain& toolchain,
                     const Context& context);
Findings tryNvcc(const Situation& situation, const Toolchain& toolchain, const Context& context);

/// Whether the libraries can be probed with it.
bool hasUsableCompiler(const Toolchain& toolchain);
/// Compiles and links a tiny program for each need of the package, with this toolchain.
LibraryGaps probeLibraries(const Situation& situation, const Toolchain& toolchain,
                           const Context& context);

/// The versions of libstdc++ that a program or library asks the loader for.
QStringList cxxVersionsOf(const QString& binary);

/// The first of `needed` that the libstdc++ which this Python loads does not have.
QString missingCxxVersion(const Environment& environment, const QStringList& needed);

/// The variables that vcvarsall sets or changes for this toolset. Empty if it fails.
QMap<QString, QString> captureMsvcVariables(const Compiler& toolset, const Context& context);
/// Without what a developer prompt for another toolset has set.
Variables withoutMsvcVariables(Variables variables);

} // namespace opwright
