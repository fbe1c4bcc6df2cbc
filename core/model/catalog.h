#pragma once

#include "accelerator.h"
#include "phrase.h"

#include <QJsonObject>

namespace opwright {

/// Something an op needs beyond Python, torch and a compiler.
struct Need {
    QString id;
    std::optional<Cause> cause; ///< When it is missing, unless a general one will do.
    bool fromToolkit = false;
    bool obtainable = true;
    bool linuxOnly = false;

    // Proved by compiling and linking:
    QStringList headers;
    QStringList torchsHeaders; ///< Only torch's own headers include these.
    QStringList linkFlags;
    QString symbol;
    QString wheelIncludeDir;       ///< Below site-packages; some releases look there by itself.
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
    QList<Accelerator> accelerators;
    VersionRange releases;
    QStringList needs;
    QStringList companions;         ///< Ops that it loads, and that are therefore built with it.
    bool toolkitIsOptional = false; ///< Without one, it is built as for the CPU.
};

/// The macro with which a stand-in raises its error.
constexpr QLatin1StringView leftOutName("OPWRIGHT_LEFT_OUT");

struct Op {
    QString name;
    Phrase purpose;
    QString buildVariable;
    QString module;
    VersionRange gpus; ///< The architectures that it can run on.
    Phrase seen;       ///< What happened when it was tried, if that is worth knowing.
    std::optional<Cause> notOnWindows;
    QString group;
    int seconds = 0; ///< What compiling it takes on one core, roughly.
    QList<OpVariant> variants;
    /// The releases in which the thin headers are enough for it.
    std::optional<VersionRange> portable;
    /// For an op that is a part of its module: the pattern of the sources that only it needs.
    QString files;
    QString standIn;   ///< The code that takes the place of those sources where it is left out.
    int size = 0;      ///< The largest size that it serves, for a model's configuration.
    int cores = 2;     ///< How many cores compiling it keeps busy.
    int megabytes = 0; ///< What it adds to its module for one architecture; 0 if that is unknown.

    bool isPart() const { return !files.isEmpty(); }
    bool buildsPortably(const Version& release) const
    {
        return portable && portable->contains(release);
    }
    /// Null if that release does not build it for that accelerator.
    const OpVariant* variantFor(Accelerator accelerator, const Version& release) const;
};

struct OpGroup {
    QString name;
    Phrase title;
};

struct Preset {
    QString name;
    Phrase title;
    QStringList ops;
    QString otherName;
    Phrase summary;
};

/// The ops that a package's build can be asked for one by one.
struct Catalog {
    QList<Op> ops; ///< Empty if the package is built whole.
    QMap<QString, Need> needs;
    QList<Preset> presets;
    QList<OpGroup> groups;
    QJsonObject configRules; ///< Which ops a configuration file loads.
};

} // namespace opwright
