#pragma once

#include "inventory.h"
#include "package_source.h"
#include "releases.h"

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
    QStringList accelerators;
    VersionRange releases;
    QStringList needs;
    QStringList companions;         ///< Ops that it loads, and that are therefore built with it.
    bool toolkitIsOptional = false; ///< Without one, it is built as for the CPU.
};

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
    std::optional<VersionRange>
        portable; ///< The releases in which the thin headers are enough for it.

    bool buildsPortably(const Version& release) const
    {
        return portable && portable->contains(release);
    }
    /// Null if that release does not build it for that accelerator.
    const OpVariant* variantFor(const QString& accelerator, const Version& release) const;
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
};

/// The file in which a package's setup.py says what it built, and the patterns that find each part.
struct RecordLayout {
    QString file; ///< In the package's folder.
    QString version;
    QString accelerator;
    QString torch;
    QString torchCuda;
    QString ops;
    QString builtOp; ///< Within `ops`.
};

/// Opwright's own record of a build, in the package's folder.
constexpr QLatin1StringView manifestName("/opwright.json");
/// A source's own, which its wheel carries in the .dist-info, as it does an extension's manifest.
constexpr QLatin1StringView proofName("/opwright-proof.py");

/// The variables that steer a package's build.
struct BuildVariables {
    QString prefix; ///< Of them all.
    QString accelerator;
    QString localVersion;
    QMap<QString, QString> always;
    QMap<QString, QString> forFastEngine;
    QMap<QString, QMap<QString, QString>> byAccelerator;
};

/// How a package's setup.py writes its flags, where Opwright may therefore rewrite them.
struct FlagHabits {
    bool areAlwaysGccs = false;          ///< Also for cl. And a compile gets some of the link's.
    QMap<QString, QString> vectorMacros; ///< By the CPU level that each chooses the code for.
};
/// A file whose time goes into many instances of its templates, which parts of it can share out.
struct SourceSplit {
    struct Template {
        QString name;
        QString macro;  ///< Each use of it names the arguments of one instance.
        QString caller; ///< The plain function with those uses.
    };
    QList<Template> templates;
    int instancesPerPart = 1;
    double secondsPerPart = 0;
};

/// What the fast engine knows about a package's source files.
struct SourceHints {
    QStringList privateMacros;   ///< Only the package's own code reads these.
    QRegularExpression clashing; ///< Files that define the same names.
    QRegularExpression headersLackGuards;
    QMap<QString, double> slow;        ///< Rough seconds, by file name.
    QMap<QString, SourceSplit> splits; ///< By file name.
    /// Its files are known to mean the same in one unit, and under shortcuts that are not checked.
    bool areKnown = false;
};

/// All that Opwright knows about what it builds, as read from a folder of ops/.
struct Package {
    QString name; ///< As pip and Python know it.
    QString title;
    RecordLayout record;
    BuildVariables variables;
    FlagHabits flags;
    SourceHints sources;
    int longestPath = 0;          ///< In its source.
    int longestInstalledPath = 0; ///< Below site-packages.
    QString libaioFolder;         ///< Where a wheel carries the libaio that a fix fetched.

    QList<Op> ops;
    QMap<QString, Need> needs;
    QList<Preset> presets;
    QList<OpGroup> groups;

    QList<Version> proven; ///< The releases that have been built and verified, newest first.
    QList<Limit> limits;
    QList<Limit> architectureLimits;
    QList<PackageRequirement> requirements;
    QMap<QString, QString>
        imports; ///< What shows that a requirement works: "module" or "module:name".
    QList<Correction> corrections;
    QMap<Trait, VersionRange> traits;
    QJsonObject configRules;

    /// Any but the default package. Its ops are whatever modules its build makes, and cannot be
    /// chosen.
    bool isExtension = false;
    PackageSource source;
    qint64 memoryPerJob = 0; ///< Where that is more than usual.
    QString wheelPublishers;

    /// As it begins the names of its wheels.
    QString fileStem() const { return QString(name).replace('-', '_'); }
    /// In JSON.
    QString releaseKey() const { return isExtension ? "version" : name; }
    QString releaseText(const Version& release) const
    {
        return isExtension ? source.version : release.toString();
    }
    QString titleWith(const Version& release) const
    {
        return (title + ' ' + releaseText(release)).trimmed();
    }
    /// Makes an op of each, once an extension's build has named them.
    void setModules(const QStringList& modules, const QString& accelerator);

    const Op* find(const QString& op) const;
    const Op* findByModule(const QString& module) const;
    const Preset* findPreset(const QString& preset) const;
    /// False too for an op that is unknown, or that the release does not build for the accelerator.
    bool opNeeds(const QString& op, const QString& need, const QString& accelerator,
                 const Version& release) const;
    bool has(Trait trait, const Version& release) const;
    /// Read, not imported: importing takes seconds, and fails where an answer is needed most.
    InstalledPackage readRecord(const QString& text) const;
};

} // namespace opwright
