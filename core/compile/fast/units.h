#pragma once

#include "core/compile/compile.h"
#include "source_scan.h"

namespace opwright {

/// How setup.py would build one op. Paths in the compile flags are relative to the work folder,
/// so that equal compiles are equal commands in any environment, for our cache and for ccache.
struct Recipe {
    QString op;
    QString module;
    QStringList sources;
    QStringList cxxFlags;
    QStringList cudaFlags;
    QStringList linkBeforeObjects; ///< Starts with the linker.
    QStringList linkAfterObjects;
};

/// Real folders by the relative names under which the work folder has them.
using PathAliases = QMap<QString, QString>;

/// Makes the links in the work folder. Throws Failure.
PathAliases linkAliases(const Environment& environment, const QString& workFolder,
                        const Host& host);

/// Reads one of the driver's recipes, and applies the plan's choices and corrections to it.
Recipe adaptRecipe(const QJsonObject& json, const Plan& plan, const PathAliases& aliases);

/// nvcc's flags with the chosen architectures in place of a package's own. Those that it cannot use
/// are left out, and one of its own such as 90a keeps its letter.
QStringList withArchitectures(const QStringList& flags, const QStringList& chosen);

// For the portable compiler, whose commands are Opwright's own and not torch's.

/// Writes them to the work folder's thin/.
void placeThinHeaders(const Workshop& workshop);
/// Makes a driver's recipe of an extension as setup.py declares it: sources, flags and folders.
QJsonObject withPortableCommands(QJsonObject declared, const Workshop& workshop);

/// One of setup.py's compiles, shared by every op that asks for the same one.
struct Compile {
    QString source;
    QStringList flags;
    Closure closure;
    QStringList ops;
    QString key;                  ///< Covers all that shapes its object.
    QStringList unguardedHeaders; ///< They break when a merged unit includes them again.
    bool mayMerge = false;
    bool clashes = false; ///< It defines names that other such files do too.
    double ownCost = 0;   ///< Without its headers'.

    bool isCuda() const { return source.endsWith(".cu") || source.endsWith(".cuh"); }
    bool usesTorch() const;
};

/// One run of a compiler, giving one object.
struct Unit {
    QList<Compile> compiles; ///< Several become one translation unit.
    bool plain = false;      ///< setup.py's own command, without any of our shortcuts.

    const Compile& first() const { return compiles.first(); }
    QString key() const;
    QString object() const { return "obj/" + key() + ".o"; }
    QString title() const;
    bool isCacheable() const;
    QSet<QString> words() const;
    /// Rough seconds. Only the ratios matter: they set the order and the progress.
    double cost() const;
    /// Whether nvcc should spread its optimiser over several threads.
    bool isSplit() const;
    /// What to try if it fails: its compiles apart, then plain, then nothing.
    QList<Unit> simpler() const;
};

/// What shapes an object besides its command and sources: compilers, Python, torch, processor.
struct BuildIdentity {
    QString cxx;
    QString cuda;
    QString processor;
    QStringList includeDirs; ///< Those that the compiler searches by itself.
    QStringList libraryDirs;
};

/// The folders that `flags` adds to the include path.
QStringList includeDirsIn(const QStringList& flags);

/// Turns recipes into as few compiler runs as pays. The result does not depend on the machine's
/// size or on what is cached, so that caches hit across runs and across a team.
QList<Unit> planUnits(const QList<Recipe>& recipes, const SourceHints& hints,
                      const BuildIdentity& identity, const QStringList& trustedDirs,
                      SourceScanner& scanner);

/// Asks the compilers afresh: an upgrade behind a wrapper script leaves no other trace.
BuildIdentity identityOf(const Workshop& workshop);

/// Changes when the libraries that this link command finds would give another module.
QStringList librariesOf(const QStringList& link, const BuildIdentity& identity);

/// The include folders that are no part of the source, and are too large to scan.
QStringList trustedIncludeDirs(const Plan& plan);

} // namespace opwright
