#pragma once

#include "identity.h"
#include "module_commands.h"
#include "source_scan.h"

namespace opwright {

/// One of setup.py's compiles, shared by every op that asks for the same one.
struct Compile {
    QString source;
    QStringList flags;
    Closure closure;
    QStringList ops;
    QString key;                  ///< Covers all that shapes its object.
    QStringList unguardedHeaders; ///< These headers break when a merged unit includes them again.
    QStringList cureIds;
    bool isKnown = false; ///< As in SourceHints.
    bool isPrunable = false;
    bool clashes = false; ///< The file defines names that other such files do too.
    double ownCost = 0;   ///< Without its headers'.
    std::optional<KernelFamily> family;

    bool isCuda() const { return isCudaSource(source); }
    bool usesTorch() const { return closure.usesTorch(); }
};

enum class Shortcuts {
    None, ///< setup.py's own command.
    General,
    Furthest, ///< They count on what most code does, and other code fails to compile with them.
};

/// One run of a compiler, giving one object.
struct Unit {
    QList<Compile> compiles; ///< Several become one translation unit.
    Shortcuts shortcuts = Shortcuts::General;
    QByteArray ownCode; ///< Compiled in place of the source.
    int part = 0;       ///< Counts the units of a source that is split.
    int parts = 1;
    bool needsSharedPybind = false;

    bool isPlain() const { return shortcuts == Shortcuts::None; }
    /// A known file's general shortcut is its trimmed headers.
    bool isPruned() const
    {
        return first().isPrunable && !isPlain() &&
               (!first().isKnown || shortcuts == Shortcuts::Furthest);
    }
    /// Whether the unit holds the functions that others leave out of pybind11's headers.
    bool isSharedPybind() const { return parts == 1 && !ownCode.isEmpty(); }
    bool bindsPython() const;
    const Compile& first() const { return compiles.first(); }
    QString key() const;
    QString object() const { return "obj/" + key() + ".o"; }
    QString title() const;
    bool isCacheable() const;
    QSet<QString> words() const;
    /// Rough seconds. Only the ratios matter: they set the order and the progress.
    double cost() const;
    /// What to try if it fails: the general shortcuts, its compiles apart, plain, then nothing.
    QList<Unit> simpler() const;
};

/// Turns modules into as few compiler runs as pays. The result does not depend on the machine's
/// size or on what is cached, so that caches hit across runs and across a team.
QList<Unit> planUnits(const QList<ModuleCommands>& modules, const SourceHints& hints,
                      const BuildIdentity& identity, const QStringList& trustedDirs,
                      SourceScanner& scanner);

} // namespace opwright
