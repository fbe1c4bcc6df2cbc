#pragma once

#include "core/base/lists.h"
#include "core/base/specifier.h"
#include "installed.h"

namespace opwright {

enum class OpenInstall { None, Running, Interrupted };

/// A place that Python searches before the environment, so that an install cannot replace its
/// files.
struct FolderAhead {
    QString path;
    bool isOnPythonPath = false; ///< If not, it is the user site or something that this adds.
    QStringList packages;        ///< Normalised names.
    QStringList packageFolders;  ///< A checkout has no metadata, and metadata alone hides nothing.
};

/// What an installed package, or a constraints file of the user's, asks of a package.
struct Demand {
    QString by; ///< The package's normalised name, or the file.
    QString name;
    QString specifier;
    QString part; ///< The project's extra or group that asks it, if any.

    QString requirement() const { return name + specifier; }
    bool operator==(const Demand&) const = default;
};

/// The Python that an environment is, or that it was made from.
struct BasePython {
    QString prefix;
    QString condaPrefix; ///< Set if that Python is conda's.
    bool isEmbedded = false;
    bool canMakeVenv = true;
};

struct PythonHeaders {
    QString folder;
    QString libraryDir; ///< Has the python3N.lib that Windows links against.
    bool areThere = true;
    bool areOwn = false; ///< A fix put them in Opwright's folder.
};

/// The CUDA 13 libraries that pip has installed beside torch, with their headers.
struct CudaWheels {
    QString folder;
    QStringList parts;        ///< Such as "curand".
    QStringList partsOfTorch; ///< The parts that torch requires, and so loads.
};

/// What decides whether and how packages can be put into an environment.
struct InstallerFacts {
    bool isConda = false; ///< conda can install into it. Not so into pixi's, or a venv on top.
    bool isFromUv = false;
    bool writable = true;
    bool allowsPrograms = true;     ///< The environment's disk is not mounted noexec.
    bool externallyManaged = false; ///< Unless the user has told their installer to go ahead.
    QString bundledPip;             ///< The wheel that its Python carries.
    QList<Demand> constraints;      ///< From the user's settings for pip and uv.
    QStringList overriddenSettings; ///< pip's settings that would divert an install.
    QStringList unwritablePackages; ///< The packages whose files are another user's.
    qint64 freeDisk = -1;           ///< Negative when unknown.
};

/// A finished install or fix that can still be undone.
struct UndoableChange {
    QString folder;
    bool isFix = false;
    QStringList packages;      ///< The ones that it was for.
    QStringList savedReleases; ///< "name version" of what it replaced, and keeps.
};

/// The changes that an install of these packages makes final: the installs of which no package
/// would be the latest any more, and the fixes that led to them.
QList<UndoableChange> endedByInstall(const QList<UndoableChange>& changes, QStringList packages);

/// What Opwright's earlier runs have left in an environment.
struct InstallHistory {
    OpenInstall openInstall = OpenInstall::None;
    QString stamp;                  ///< Changes with the packages and the journals.
    QList<UndoableChange> undoable; ///< The newest first.
    /// The version that Opwright installed last and another tool has taken out, by package.
    QMap<QString, QString> replacedBuilds;
    bool isHalfMade = false; ///< A killed run left the folder so, and the next run starts again.

    QStringList undoablePackages() const
    {
        return distinct(concatenated(undoable, &UndoableChange::packages));
    }
};

/// What a running interpreter says about itself.
struct Environment {
    QString python;
    Version version;
    QString abi;
    QString prefix;
    QString scriptsDir;
    QString sitePackages;
    QStringList importPaths;
    QList<FolderAhead> foldersAhead;
    BasePython base;
    PythonHeaders headers;
    QMap<QString, QString> packages; ///< Versions by normalised name.
    /// Why a listed package does not import, by its name.
    QMap<QString, QString> brokenRequirements;
    QList<Demand> demands; ///< The installed packages' limits on versions.
    std::optional<TorchBuild> torch;
    QString torchError; ///< Set when torch is installed but does not import.
    QString cxxLibrary; ///< The libstdc++ that is loaded once torch is.
    CudaWheels cudaWheels;
    /// The packages that have code compiled against torch, or a record of their build, by name.
    QMap<QString, InstalledPackage> installed;
    bool hasWorkingNinja = true;
    InstallerFacts installer;
    InstallHistory history;

    bool hasPip() const { return packages.contains("pip"); }
    /// The demands of other packages on the named one that its present version meets.
    QList<Demand> demandsOn(const QString& name) const
    {
        return filtered(demands, [&](const Demand& demand) {
            return demand.name == name && demand.by != name &&
                   (!packages.contains(name) || satisfies(packages[name], demand.specifier));
        });
    }
    Version torchVersion() const { return torch ? versionOf(torch->version) : Version(); }
    Version torchCuda() const { return torch ? versionOf(torch->cuda) : Version(); }

    /// As conda-forge names it: "cp38", or "cp313t".
    QString abiTag() const
    {
        return "cp" + majorMinor(version).toString().remove('.') + (abi.contains("t-") ? "t" : "");
    }
    /// The name of the tool folder for its headers.
    QString ownHeadersName() const { return "python-" + version.toString() + '-' + abiTag(); }

    /// The folder ahead from which Python takes that package; null if there is none.
    const FolderAhead* shadowOf(const QString& name) const;

    /// The folder ahead that has the package's files, with or without metadata.
    const FolderAhead* shadowOfFiles(const QString& name) const;
    /// Finds a package whether or not it has compiled code.
    std::optional<InstalledPackage> installedAs(const QString& name) const;
    /// Whether an install takes that copy out. A copy in another Python's folders stays.
    bool owns(const InstalledPackage& copy) const;
};

} // namespace opwright
