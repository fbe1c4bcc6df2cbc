#pragma once

#include "accelerator.h"
#include "core/base/lists.h"
#include "core/base/version.h"
#include "published.h"
#include "setup_choices.h"

#include <QMap>
#include <QStringList>

namespace opwright {

enum class BuildMethod { Fast, Stock };
/// `Run` only chooses the tools, for a command of the user's.
enum class Goal { Build, Install, Run };
/// Whether an install also has the project keep its wheel.
enum class Pinning { WhereLocked, Always, Never };

/// Among the chosen ops, this stands for the ops that the configuration loads.
constexpr QLatin1StringView configuredOpsName("config");
/// As a release, the newest that is proven, whatever is pinned or installed.
constexpr QLatin1StringView latestName("latest");
/// As a CPU level, this machine's processor, wherever the ops will run.
constexpr QLatin1StringView nativeName("native");

inline QStringList cpuLevels()
{
    return {nativeName, "x86-64-v3", "x86-64-v4"};
}

/// What to build for and with. Whatever is empty, Opwright chooses.
struct ToolChoices {
    std::optional<Accelerator> accelerator;
    QString architectures;
    QString cuda;
    QString compiler;
    int jobs = 0;
    BuildMethod method = BuildMethod::Fast;
    QString cpuLevel; ///< One of `cpuLevels`.
    QString launcher; ///< A program such as sccache, or "none"; empty for ccache where present.
    bool debugInfo = false;

    bool operator==(const ToolChoices&) const = default;
};

/// What Opwright chose for a build that is being repeated.
struct EarlierBuild {
    std::optional<Accelerator> accelerator;
    QString architectures;
    bool lendsOps = false;      ///< The wanted ops are that build's.
    bool opsAreDefault = false; ///< Nobody named the ops of that build.

    bool operator==(const EarlierBuild&) const = default;
};

/// What an earlier install, assessment or fix has settled about a package. The user has wished for
/// none of it.
struct CarriedOver {
    QString name;
    QString release;
    std::optional<Accelerator> accelerator; ///< Stays, so that other choices do not move it.
    QStringList selectedOps; ///< What the wanted ops came to when they were last judged.
    QStringList keptOps;     ///< Installed ops, which are built again beside the wanted ones.
    QStringList secretNames; ///< Variables whose values are not saved with a build.
    std::optional<EarlierBuild> earlier;
    QString sourceStamp;    ///< Changes with a folder's source files and the project's variables.
    QString declared;       ///< The address as a project's file has it, which may name a branch.
    bool isAwaited = false; ///< The folder is a submodule that has yet to be fetched.
    QList<PassedWheel> passedOver; ///< The wheels whose download or proof has failed in a job.

    bool operator==(const CarriedOver&) const = default;
};

/// One package that the user asks for.
struct Wanted {
    QString spec;  ///< A name, a path or a git address; empty for the default package.
    QString wheel; ///< To install instead of building.
    QString source;
    QString release;
    QStringList ops; ///< Op names, preset names or "all".
    QString config;  ///< A configuration file, which says what the package will load.
    QMap<QString, QString> settings;  ///< Variables for the package's own build.
    bool withoutRequirements = false; ///< Leave out what the package needs only to run.
    CarriedOver carried;
    bool isEditable = false;

    bool operator==(const Wanted&) const = default;
};

/// What the user asked for.
struct Request {
    Goal goal = Goal::Install;
    QString python;
    /// A folder to create. `python` is then what it is made from: a path, or a version as "3.12".
    QString newEnvironment;
    QString project; ///< The project's folder, if the user has named it.
    Pinning pinning = Pinning::WhereLocked;
    QString outputFolder;
    ToolChoices tools;
    QList<Wanted> packages{Wanted()}; ///< Never empty.
    bool skipFailed = false;          ///< Keep the ops and packages that pass when others fail.
    bool mayBreakOthers = false;      ///< Installed packages may lose what they require.

    /// Set for a whole project. `packages` are then worked out, and each starts from `forEach`.
    std::optional<SetupChoices> setup;
    Wanted forEach;
    WheelChoices wheels;

    /// Null unless `python` is a version, and not a path.
    Version pythonVersion() const
    {
        const Version version = majorMinor(versionOf(python));
        const bool isOne = version.majorVersion() == 3 && version.toString() == python;
        return isOne && !newEnvironment.isEmpty() ? version : Version();
    }
    Wanted& first() { return packages.first(); }
    const Wanted& first() const { return packages.first(); }
    bool namesPackages() const { return !first().spec.isEmpty() || !first().wheel.isEmpty(); }
    /// A request for the same environment and tools, with nothing chosen to build. The default
    /// package keeps its release and its source.
    Request withoutGoal() const
    {
        Wanted rest{.carried = {.keptOps = first().carried.keptOps}};
        if (!namesPackages() && !setup) {
            rest.source = first().source;
            rest.release = first().release;
            rest.carried.release = first().carried.release;
        }
        if (const auto& earlier = first().carried.earlier)
            rest.carried.earlier = {earlier->accelerator, earlier->architectures};
        Request other = *this;
        other.packages = {rest};
        other.setup.reset();
        return other;
    }
    /// A request for the same environment and tools, and for these packages.
    Request forPackages(const QStringList& specs) const
    {
        Request other = *this;
        other.setup.reset();
        other.packages = mapped(specs, [&](const QString& spec) {
            return Wanted{.spec = spec, .carried = {.keptOps = first().carried.keptOps}};
        });
        return other;
    }
    /// What no choice of tools can make wrong.
    Request withEnvironmentOnly() const
    {
        return {.python = python,
                .newEnvironment = newEnvironment,
                .project = project,
                .pinning = pinning,
                .packages = {{.carried = {.keptOps = first().carried.keptOps}}}};
    }
    /// The entry of the package with that name, once an assessment has named it; else the first.
    Wanted& wanted(const QString& name)
    {
        const auto found =
            std::ranges::find(packages, name, [](const Wanted& each) { return each.carried.name; });
        return found == packages.end() ? first() : *found;
    }

    bool operator==(const Request&) const = default;
};

} // namespace opwright
