#pragma once

#include "core/common/text.h"
#include "core/common/version.h"

#include <QMap>
#include <QStringList>

namespace opwright {

/// Something an op needs beyond Python, torch and a compiler. See ops/catalog.json.
struct Need {
    QString id;
    QString cause; ///< The finding when it is missing.
    bool fromToolkit = false;
    bool obtainable = true;
    bool linuxOnly = false;

    // Proved by compiling and linking:
    QStringList headers;
    QStringList linkFlags;
    QString symbol;
    QString wheelIncludeDir;       ///< Below site-packages; DeepSpeed looks there by itself.
    bool loadedFromSystem = false; ///< torch does not bring it, so the loader must find it too.

    // Met by any one of:
    QString pythonPackage;
    VersionRange packageVersions;
    QStringList variables;
    QString marker; ///< A file that the variable's folder must have.

    QStringList processorFeatures;

    bool isCompiled() const { return !headers.isEmpty() || !linkFlags.isEmpty(); }
};

/// An op as some releases build it for some accelerators.
struct OpVariant {
    QStringList accelerators;
    VersionRange releases;
    QStringList needs;
    QStringList companions;         ///< Ops that it loads, and that are therefore built with it.
    bool toolkitIsOptional = false; ///< Without one, it is built as for the CPU.
};

struct Op {
    QString name;
    DataText purpose;
    QString buildVariable;
    QString module;
    VersionRange gpus;    ///< The architectures that it can run on.
    DataText seen;        ///< What happened when it was tried, if that is worth knowing.
    QString notOnWindows; ///< The cause; empty if it can be built there.
    QString group;
    int seconds = 0; ///< What compiling it takes on one core, roughly.
    QList<OpVariant> variants;

    /// Null if that release does not build it for that accelerator.
    const OpVariant* variantFor(const QString& accelerator, const Version& release) const;
};

struct OpGroup {
    QString name;
    DataText title;
};

struct Preset {
    QString name;
    DataText title;
    QStringList ops; ///< Those that the accelerator or the release lacks are skipped.
};

struct Catalog {
    QList<Op> ops;
    QMap<QString, Need> needs;
    QList<Preset> presets;
    QList<OpGroup> groups;

    const Op* find(const QString& name) const;
    const Op* findByModule(const QString& module) const;
    const Preset* findPreset(const QString& name) const;
    /// False too for an op that is unknown, or that the release does not build for the accelerator.
    bool opNeeds(const QString& name, const QString& need, const QString& accelerator,
                 const Version& release) const;
};

const Catalog& catalog();

} // namespace opwright
