#pragma once

#include <QStringList>

#include <optional>

namespace opwright {

/// What the user has written after --package.
struct PackageSpec {
    enum class Kind { Index, Path, Git };

    Kind kind = Kind::Index;
    QString location; ///< A normalised name, an absolute path, or an address.
    QString revision; ///< A version, or a branch, tag or commit.
    QString subdirectory;
};

/// What an extension's files say about it, without running any of them.
struct PackageSource {
    QString spec;         ///< Gives the same source again, and has no login in it.
    QString path;         ///< A folder or an archive.
    QString subdirectory; ///< In it, the one that has setup.py.
    bool isFromIndex = false;

    QString index;    ///< The one that gave it, without its login.
    QString checksum; ///< Of what that gave.

    QString name;    ///< A guess, where only setup.py itself can tell.
    QString version; ///< Empty in that case.
    std::optional<QStringList> requirements;
    QStringList buildRequirements;
    QString otherBackend; ///< Empty if setup.py builds it.

    bool usesTorch = false;
    bool hasKernels = false;
    bool needsGpu = false; ///< Nothing shows that it can be built without its kernels.
    int cxxFiles = 0;
    int cudaFiles = 0;
    QStringList switches; ///< The variables that its setup.py reads.
    QStringList emptySubmodules;

    QString recipe; ///< The texts of those that it brings along.
    QString proof;
};

} // namespace opwright
