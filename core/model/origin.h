#pragma once

#include <QStringList>
#include <optional>

namespace opwright {

/// Where a package's source or wheel comes from.
struct Origin {
    enum class Kind { Index, Git, Folder, Archive, Wheel };

    Kind kind = Kind::Index;
    QString spec; ///< Gives the same source again, and has no login in it.
    QString path; ///< The folder or file on this machine; empty until a release is downloaded.
    QString subdirectory;              ///< The folder in it that has setup.py.
    QStringList indexes;               ///< Where a release comes from, without logins.
    QString checksum;                  ///< The SHA-256 of the file that the index gave.
    std::optional<QString> withdrawal; ///< The publisher's reason, if the release is yanked.
    QString newerRelease;              ///< One that would have been taken if it had a source.

    /// The folder that has setup.py.
    QString checkout() const { return subdirectory.isEmpty() ? path : path + '/' + subdirectory; }
    bool isIndex() const { return kind == Kind::Index; }
    bool isCheckout() const { return kind == Kind::Git || kind == Kind::Folder; }
};

/// What a source's files say about it, without running any of them.
struct Survey {
    QString name;    ///< A guess, where only setup.py itself can tell.
    QString version; ///< Empty in that case.
    QStringList requirements;
    bool knowsRequirements = true; ///< If not, only the build shows them.
    QStringList buildRequirements;
    QStringList imports; ///< The modules that its setup.py imports.
    QString backend;     ///< PEP 517's. Empty if setuptools only runs setup.py.
    QStringList backendPath;
    bool mayRecord = true; ///< If not, its build is known to compile without torch's helpers.
    bool compiles = true;  ///< False for a package of plain Python.
    bool usesTorch = true;
    bool hasNativeCode = false;  ///< It has files of C, C++, Cython, Rust or Fortran.
    QStringList extensionsBelow; ///< The folders further down that have compiled code of their own.
    bool hasKernels = false;
    bool needsGpu = false; ///< Nothing shows that it can be built without its kernels.
    int cxxFiles = 0;
    int cudaFiles = 0;
    qint64 sourceBytes = 0;
    QStringList switches; ///< The variables that its setup.py reads.
    QStringList emptySubmodules;
    QStringList missingSources;       ///< Its setup.py names them, and they are not there.
    bool needsMissingSources = false; ///< No build can do without those.
    QString repository;               ///< The address that its metadata gives.
    QString recipe;                   ///< The text of the recipe that it brings along.
    QString proof;                    ///< The text of the proof that the source brings along.
};

} // namespace opwright
