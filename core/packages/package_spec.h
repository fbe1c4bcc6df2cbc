#pragma once

#include <QString>

namespace opwright {

/// What the user has written after --package.
struct PackageSpec {
    enum class Kind { Index, Path, Git };

    Kind kind = Kind::Index;
    QString location; ///< A normalised name, an absolute path, or an address.
    QString revision; ///< A version, or a branch, tag or commit.
    QString subdirectory;
};

/// Throws Failure if the text is no name, path or git address. A name that is also a source's
/// folder here means the folder.
PackageSpec parsePackageSpec(const QString& text);

} // namespace opwright
