#pragma once

#include <QMap>
#include <QStringList>

#include <optional>

namespace opwright {

enum class BuildMethod { Fast, Stock };
enum class Goal { Build, Install };
/// Whether an install also has the project keep its wheel.
enum class Pinning { WhereLocked, Always, Never };

/// Among the chosen ops, this stands for those that the configuration loads.
constexpr QLatin1StringView configuredOpsName("config");

/// The preset that is built unless ops are chosen.
constexpr QLatin1StringView trainingName("training");

/// As a release, the newest that is proven, whatever is pinned or installed.
constexpr QLatin1StringView latestName("latest");
/// As a CPU level, this machine's processor, wherever the ops will run.
constexpr QLatin1StringView nativeName("native");

/// What Opwright chose for a build that is being repeated.
struct EarlierBuild {
    QString accelerator;
    QString architectures;
    bool lendsOps = false;      ///< The chosen ops are its own.
    bool opsAreDefault = false; ///< And nobody named them.

    bool operator==(const EarlierBuild&) const = default;
};

/// What the user asked for. Whatever is empty, Opwright chooses.
struct Choices {
    Goal goal = Goal::Install;
    QString python;
    QString newEnvironment; ///< A folder to create; `python` is then what it is made from.
    QStringList ops;        ///< Op names, preset names or "all".
    QString config;         ///< A configuration file, which says what the package will load.
    QString release;
    QString source;
    QString sourceAddress; ///< Of the git repository that `source` was taken from.
    QString accelerator;
    QString architectures;
    QString cuda;
    QString compiler;
    int jobs = 0;
    BuildMethod method = BuildMethod::Fast;
    QString cpuLevel; ///< One of `cpuLevels`.
    QString launcher; ///< A program such as sccache, or "none"; empty for ccache where present.
    bool debugInfo = false;
    QString outputFolder;
    QString wheel;           ///< One that was built earlier, to install instead of building.
    bool skipFailed = false; ///< Keep the ops that pass when others fail.
    bool releaseIsInherited = false;   ///< From an earlier install or a fix, and not from the user.
    bool acceleratorIsDefault = false; ///< It only keeps in place what Opwright has chosen.
    QString project;                   ///< Its folder, if that was named.
    Pinning pinning = Pinning::WhereLocked;
    std::optional<EarlierBuild> earlier;

    QString package; ///< A name, a path or a git address; empty for the default one.
    QMap<QString, QString> settings; ///< Variables for the package's own build.
    QStringList secretNames; ///< Variables of an earlier build whose values are not saved with it.
    bool mayBreakOthers = false;      ///< Installed packages may lose what they require.
    bool withoutRequirements = false; ///< Those that an extension needs only to run.

    QStringList keptOps; ///< Installed ones, which are built again beside those that are chosen.

    /// The same environment and tools, with nothing chosen to build.
    Choices withoutGoal() const
    {
        Choices rest = *this;
        rest.ops.clear();
        rest.config = rest.wheel = rest.package = {};
        rest.settings.clear();
        rest.secretNames.clear();
        if (rest.earlier)
            rest.earlier->lendsOps = rest.earlier->opsAreDefault = false;
        if (acceleratorIsDefault)
            rest.accelerator.clear();
        return rest;
    }
    /// The same environment and tools, for another package than the default one.
    Choices forPackage(const QString& spec) const
    {
        Choices other = withoutGoal();
        other.package = spec;
        other.source = other.sourceAddress = other.release = {};
        return other;
    }
    /// What no choice of tools can make wrong.
    Choices withEnvironmentOnly() const
    {
        return {.python = python,
                .newEnvironment = newEnvironment,
                .project = project,
                .pinning = pinning,
                .keptOps = keptOps};
    }

    bool namesRelease() const
    {
        return !source.isEmpty() ||
               (!release.isEmpty() && release != latestName && !releaseIsInherited);
    }
    bool namesAccelerator() const { return !accelerator.isEmpty() && !acceleratorIsDefault; }
    /// So that other choices do not move it.
    void holdAccelerator(const QString& chosen)
    {
        acceleratorIsDefault = !namesAccelerator();
        accelerator = chosen;
    }

    bool operator==(const Choices&) const = default;
};

inline QStringList cpuLevels()
{
    return {nativeName, "x86-64-v3", "x86-64-v4"};
}

} // namespace opwright
