#pragma once

#include "machine.h"
#include "package.h"
#include "project.h"
#include "request.h"

namespace opwright {

struct ConfiguredOp {
    QString op;
    QStringList keys; ///< The settings that make the package load the op; none if every run does.
    bool optional = false; ///< Loaded only where the release and the accelerator have the op.
};

struct Configuration {
    QList<ConfiguredOp> ops;
    QList<Limit> limits; ///< The releases that reject the configuration.
    QString file;        ///< The file that has the settings, which a trainer's may only name.
};

/// Why a package has its version.
struct ReleaseChoice {
    bool isNamed = false; ///< The user has named the release, or a source.
    Phrase origin;        ///< Where a default came from.
    Phrases reasons;
};

/// How a package stands to the others of its request.
struct Siblings {
    QMap<QString, QString> versions; ///< The other packages' versions, by name.
    QStringList needed; ///< The packages that are installed before this package is built.
};

/// How a package comes to be in an environment.
enum class Supply { Kept, Published, Built, Editable };

inline QString nameOf(Supply supply)
{
    return std::array{"kept", "published", "built", "editable"}[static_cast<size_t>(supply)];
}

/// The facts that choosing and judging one package work from; nothing here touches the machine.
struct Situation {
    Package package;
    Request request;
    Wanted wanted; ///< The request's entry for this package.
    Machine machine;
    Environment environment;
    std::optional<Project> project;
    std::optional<CudaToolkit> chosenToolkit;
    std::optional<Compiler> chosenCompiler;
    Configuration configuration;
    std::optional<WheelContents> wheel; ///< What takes the place of a build, if anything does.
    ReleaseChoice release;
    Siblings siblings;
    RequirementStates requirementStates;
    /// The files of other packages that the install is known to replace, with their owners.
    QMap<QString, QString> overwritten;
    double pace = 1; ///< The seconds that a second of the ops' estimates has taken here.
    WheelSearch search;
    bool isKept = false; ///< The installed package will do, and `wheel` describes it.

    QString name() const { return package.name; }
    QString title() const { return package.title(); }
    bool installs() const { return request.goal == Goal::Install; }
    Supply supply() const
    {
        if (isKept)
            return Supply::Kept;
        return wheel ? Supply::Published : wanted.isEditable ? Supply::Editable : Supply::Built;
    }
    bool builds() const { return !wheel; }
    /// The user's wheel or the published one. Empty until that is downloaded.
    QString wheelFile() const { return search.chosen ? search.chosen->file : wanted.wheel; }
    /// Whether Opwright has chosen something in place of a build, and can still choose again.
    bool canGiveWay() const { return isKept || search.chosen; }
    bool usesStockEngine() const { return request.tools.method == BuildMethod::Stock; }
    bool createsEnvironment() const { return !request.newEnvironment.isEmpty(); }
    /// An interpreter that exists before the job starts.
    QString helperPython() const
    {
        return createsEnvironment() ? request.python : environment.python;
    }
    std::optional<InstalledPackage> installed() const
    {
        return environment.installedAs(package.name);
    }
    /// Whether the plan would take a release from an index although the user has named none.
    bool takesReleaseUnasked() const
    {
        return package.origin.isIndex() && !release.isNamed && wanted.release.isEmpty();
    }
    /// What tells this build from the environment's others.
    QString sourceName() const { return package.options().value("package", package.name); }
};

} // namespace opwright
