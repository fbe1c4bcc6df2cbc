#pragma once

#include "core/base/host.h"
#include "core/model/assessment.h"

namespace opwright {

/// The variables that make compilers and build tools use this toolchain and no other.
Variables toolchainVariables(const Situation& situation, const Toolchain& toolchain,
                             const Context& context);
/// Debian's pyconfig.h includes one from /usr/include, which only the system's compilers search.
/// Empty for other Pythons.
QString folderWithPythonConfig(const Environment& environment, const Host& host);
/// Has the headers that stand for what torch and CUDA have removed. Throws WriteError.
QString generalHeadersFolder(const Host& host);
/// The folders that the correction adds to the include path.
QStringList includeDirsOf(const Correction& correction, const Toolchain& toolchain,
                          const Host& host);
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

} // namespace opwright
