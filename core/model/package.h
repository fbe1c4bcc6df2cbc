#pragma once

#include "installed.h"
#include "origin.h"
#include "recipe.h"

namespace opwright {

/// Opwright's own record of a build: beside the package's record, or else in the .dist-info.
constexpr QLatin1StringView manifestName("/opwright.json");
constexpr int manifestFormat = 1;
/// A source's own proof, which its wheel carries in the .dist-info.
constexpr QLatin1StringView proofName("/opwright-proof.py");
/// The preset that is built unless ops are chosen.
constexpr QLatin1StringView trainingName("training");

/// One release of a package, from one place.
struct Package {
    QString name;    ///< As pip knows it.
    QString version; ///< Empty until it is chosen, or where only the build can tell.
    Origin origin;
    Recipe recipe;
    Survey survey;
    /// The catalog's ops, or else the package's modules. Where only the build can name them, one op
    /// without a module stands for all.
    QList<Op> ops;
    QList<PackageRequirement> requirements; ///< The source's or the wheel's, and then the recipe's.

    QString title() const { return recipe.title.isEmpty() ? name : recipe.title; }
    QString titleWithVersion() const { return (title() + ' ' + version).trimmed(); }
    Version release() const { return versionOf(version); }
    /// As it begins the names of its wheels.
    QString fileStem() const { return QString(name).replace('-', '_'); }
    /// The key of its version in JSON.
    QString releaseKey(const QString& usual = "version") const
    {
        return recipe.releases.option.isEmpty() ? usual : recipe.releases.option;
    }
    /// The options, without their dashes, that name this very source or wheel again.
    QMap<QString, QString> options() const;

    bool choosesOps() const { return !recipe.catalog.ops.isEmpty(); }
    bool hasKernels() const;
    /// The ops that are built unless the user chooses others.
    QStringList usualOps() const;
    const Op* find(const QString& op) const;
    const Op* findByModule(const QString& module) const;
    /// A module's name stands for its ops, and the package's for all that are parts of a module.
    QStringList opsMeant(const QStringList& names) const;
    const Preset* findPreset(const QString& preset) const;
    /// False too for an op that is unknown, or that this release does not build for the
    /// accelerator.
    bool opNeeds(const QString& op, const QString& need, Accelerator accelerator) const;
    bool has(Trait trait) const;
    /// Makes an op of each module that no op has, once a build or a wheel has named them.
    void addModules(const QStringList& modules, Accelerator accelerator);
    /// The same for the modules of a wheel or an install, and for the parts that it names.
    void addOpsOf(const BuildFacts& built);
};

} // namespace opwright
