#pragma once

#include "recipe.h"
#include "source_scan.h"

namespace opwright {

/// One of setup.py's compiles, shared by every op that asks for the same one.
struct Compile {
    QString source;
    QStringList flags;
    Closure closure;
    QStringList ops;
    QString key; ///< Covers all that shapes its object.

    bool isCuda() const { return source.endsWith(".cu"); }
    bool usesTorch() const;
    /// Those of its headers that break when a merged unit includes them again.
    QStringList unguardedHeaders() const;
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
QList<Unit> planUnits(const QList<Recipe>& recipes, const BuildIdentity& identity,
                      const QStringList& trustedDirs, SourceScanner& scanner);

} // namespace opwright
