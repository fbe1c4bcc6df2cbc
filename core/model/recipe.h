#pragma once

#include "catalog.h"
#include "releases.h"

namespace opwright {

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

/// The variables that steer a package's build.
struct BuildVariables {
    QString prefix;      ///< The user's own variables with this prefix are kept from the build.
    QString accelerator; ///< Set if the package picks its accelerator when it runs.
    QMap<QString, QString> always;
    QMap<QString, QString> forFastEngine;
    QMap<Accelerator, QMap<QString, QString>> byAccelerator;
};

/// How a package's setup.py writes its flags, where Opwright may therefore rewrite them.
struct FlagHabits {
    /// The flags are gcc's even for cl, and a compile gets some of the link's.
    bool areAlwaysGccs = false;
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

/// Files that instantiate one kernel template, whose instances any number of compiles can share.
struct KernelFamily {
    QRegularExpression files; ///< The files in which it matches the same text belong together.
    QString kernel;           ///< Its arguments are one type and then values.
    QString caller;           ///< The function that each file defines.
    QString shareOf;          ///< A constant beside the kernel's use, which picks its share.
    int shares = 1;
    double secondsPerCompile = 0; ///< What a compile takes before its first kernel.
    double secondsPerFile = 0;    ///< What a file's kernels take.
};

/// What the fast engine knows about a package's source files.
struct SourceHints {
    QStringList privateMacros;   ///< Only the package's own code reads these.
    QRegularExpression clashing; ///< Files that define the same names.
    QRegularExpression headersLackGuards;
    QMap<QString, double> slow;        ///< Rough seconds, by file name.
    QMap<QString, SourceSplit> splits; ///< By file name.
    /// The package's files are known to mean the same in one unit, and under shortcuts that are not
    /// checked.
    bool areKnown = false;
    QList<KernelFamily> kernelFamilies;
};

struct BuildRules {
    BuildVariables variables;
    FlagHabits flags;
    SourceHints sources;
    QList<Correction> corrections;
    qint64 memoryPerJob = 0;  ///< Where a compiler takes more than usual.
    qint64 scratchPerJob = 0; ///< A compiler's temporary files, where those are large.
    /// What each further architecture adds to the time, as it repeats only the device's part.
    double shareOfAnotherArchitecture = 0.5;
    int longestPath = 0;          ///< In the source.
    int longestInstalledPath = 0; ///< Below site-packages.
    QString libaioFolder;         ///< Where a wheel carries the libaio that a fix fetched.
};

struct ReleaseRules {
    QStringList proven; ///< The releases that have been built and verified, newest first.
    QList<Limit> limits;
    QList<Limit> architectureLimits;
    QMap<Trait, VersionRange> traits;
    QString option; ///< The package's own option for its release, which is also its key in JSON.
};

/// What a package that is built whole is expected to make.
struct ExpectedModules {
    QMap<Accelerator, QStringList> names; ///< Empty where only the build can tell.
    Version oldestGpu;
    int seconds = 0;
};

/// The program through which a package's users start their training.
struct TrainingLauncher {
    QString program;
    QString module;
};

/// All that Opwright knows about a package apart from its source. Every part is optional:
/// docs/recipes.md has the fields.
struct Recipe {
    QString name; ///< As pip knows the package.
    QString title;
    Phrase summary;            ///< A few words on what the package is for.
    QString hooks = "general"; ///< Names the Python that steers its build and loads its ops.
    /// The recipe and its hooks describe setup.py in every release. So the source need not be read
    /// before a plan, nor its build be watched.
    bool knowsSetup = false;
    std::optional<RecordLayout> record;
    Catalog catalog;
    ExpectedModules modules;
    ReleaseRules releases;
    BuildRules build;
    QList<PackageRequirement> requirements;
    /// What shows that a requirement works: "module" or "module:name".
    QMap<QString, QString> imports;
    TrainingLauncher launcher;
    QStringList publishers;   ///< The package's makers, by their names in ops/publishers.json.
    QString wheelPublishers;  ///< Where people can look for wheels by hand.
    bool altersBuild = false; ///< The user's recipe asks for a build that nobody else has made.
    QString fingerprint;      ///< Changes with a recipe that is not built in.

    bool picksAccelerator() const { return !build.variables.accelerator.isEmpty(); }
};

} // namespace opwright
