#pragma once

#include "core/base/host.h"
#include "core/model/plan.h"

namespace opwright {

inline bool isCudaSource(const QString& path)
{
    return path.endsWith(".cu") || path.endsWith(".cuh");
}

/// How setup.py would build one op. Paths in the compile flags are relative to the work folder,
/// so that equal compiles are equal commands in any environment, for our cache and for ccache.
struct ModuleCommands {
    QString op; ///< The first of `ops`, which names the module's file.
    QString name;
    QStringList sources;
    QStringList cxxFlags;
    QStringList cudaFlags;
    QStringList linkBeforeObjects; ///< Starts with the linker.
    QStringList linkAfterObjects;
    QMap<QString, QList<Correction>> cures; ///< By the source that has failed without them.
    QString originalFolder; ///< What __FILE__ is to have in place of the copy's folder.
    QList<Op> parts;        ///< The chosen ops that are parts of the module.

    QStringList ops() const { return parts.isEmpty() ? QStringList{op} : mapped(parts, &Op::name); }
    /// A source that is no part's own is needed by them all.
    QStringList opsNeeding(const QString& source) const;
    bool isForAny(const QStringList& names) const { return without(names, ops()) != names; }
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

} // namespace opwright
