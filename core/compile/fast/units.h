#pragma once

#include "core/compile/compile.h"
#include "flags.h"
#include "source_scan.h"

namespace opwright {

inline bool isCudaSource(const QString& path)
{
    return path.endsWith(".cu") || path.endsWith(".cuh");
}

/// How setup.py would build one op. Paths in the compile flags are relative to the work folder,
/// so that equal compiles are equal commands in any environment, for our cache and for ccache.
struct ModuleCommands {
    QString op;
    QString name;
    QStringList sources;
    QStringList cxxFlags;
    QStringList cudaFlags;
    QStringList linkBeforeObjects; ///< Starts with the linker.
    QStringList linkAfterObjects;
    QMap<QString, QList<Correction>> cures; ///< By the source that has failed without them.
    QString originalFolder; ///< What __FILE__ is to have in place of the copy's folder.

    bool hasKernels() const { return std::ranges::any_of(sources, isCudaSource); }
};

/// Real folders by the relative names under which the work folder has them.
using PathAliases = QMap<QString, QString>;

/// Makes the links in the work folder. Throws Failure.
PathAliases linkAliases(const Environment& environment, const QString& workFolder,
                        const Host& host);

QString withoutAlias(const QString& path, const PathAliases& aliases);

/// Reads one of the driver's modules, and applies the plan's choices and corrections to it.
ModuleCommands adaptCommands(const QJsonObject& json, const PackagePlan& plan,
                             const PathAliases& aliases, const FlagHabits& habits);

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
    QStringList cureIds;
    bool isKnown = false; ///< As in SourceHints.
    bool clashes = false; ///< It defines names that other such files do too.
    double ownCost = 0;   ///< Without its headers'.

    bool isCuda() const { return isCudaSource(source); }
    bool usesTorch() const;
};

enum class Shortcuts {
    None, ///< setup.py's own command.
    General,
    ForKnownSources,
};

/// One run of a compiler, giving one object.
struct Unit {
    QList<Compile> compiles; ///< Several become one translation unit.
    Shortcuts shortcuts = Shortcuts::General;
    QByteArray ownCode; ///< Compiled in place of the source.
    int part = 0;       ///< Of a source that is compiled as several units.
    int parts = 1;
    bool needsSharedPybind = false;
    /// What trimWithCheck has allowed. Until it is asked, the rules alone decide.
    std::optional<QStringList> checkedTrimming;

    bool isPlain() const { return shortcuts == Shortcuts::None; }
    /// It holds the functions that others leave out of pybind11's headers.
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
    /// Whether nvcc should spread its optimiser over several threads.
    bool usesThreads() const;
    /// What to try if it fails: the general shortcuts, its compiles apart, plain, then nothing.
    QList<Unit> simpler() const;
};

/// What shapes an object besides its command and sources: compilers, Python, torch, processor.
struct BuildIdentity {
    QString cxx;
    QString python;
    QString torch;
    QString cuda;
    QString processor;
    QStringList includeDirs; ///< Those that the compiler searches by itself.
    QStringList libraryDirs;
};

/// Turns modules into as few compiler runs as pays. The result does not depend on the machine's
/// size or on what is cached, so that caches hit across runs and across a team.
QList<Unit> planUnits(const QList<ModuleCommands>& modules, const SourceHints& hints,
                      const BuildIdentity& identity, const QStringList& trustedDirs,
                      SourceScanner& scanner);

/// For a package whose sources they were tried on: trims more, compiles slow files in parts, and
/// adds the units with pybind11's own functions.
QList<Unit> withKnownShortcuts(const QList<Unit>& units, const BuildIdentity& identity,
                               const Workshop& workshop);

/// Asks the compilers afresh: an upgrade behind a wrapper script leaves no other trace.
BuildIdentity identityOf(const Workshop& workshop);

/// Changes when the libraries that this link command finds would give another module. Nothing if
/// the command has a word that can make the linker read other files.
std::optional<QStringList> librariesOf(const QStringList& link, const BuildIdentity& identity);

/// The include folders that are no part of the source, and are too large to scan.
QStringList trustedIncludeDirs(const PackagePlan& plan);

} // namespace opwright
