#pragma once

#include <QStringList>

namespace opwright {

enum class BuildMethod { Fast, Stock };
enum class Goal { Build, Install };

/// Among the chosen ops, this stands for those that the configuration loads.
constexpr QLatin1StringView configuredOpsName("config");

/// What the user asked for. Whatever is empty, Opwright chooses.
struct Choices {
    Goal goal = Goal::Install;
    QString python;
    QString newEnvironment; ///< A folder to create; `python` is then what it is made from.
    QStringList ops;        ///< Op names, preset names or "all".
    QString config;         ///< A configuration file, which says what the package will load.
    QString release;
    QString source;
    QString accelerator;
    QString architectures;
    QString cuda;
    QString compiler;
    int jobs = 0;
    BuildMethod method = BuildMethod::Fast;
    QString cpuLevel; ///< "x86-64-v3" or "x86-64-v4"; empty for this machine's processor.
    QString launcher; ///< A program such as sccache, or "none"; empty for ccache where present.
    bool debugInfo = false;
    QString outputFolder;
    QString wheel;           ///< One that was built earlier, to install instead of building.
    bool skipFailed = false; ///< Keep the ops that pass when others fail.
    bool releaseIsInherited = false; ///< From an earlier install or a fix, and not from the user.

    bool namesRelease() const
    {
        return !source.isEmpty() || (!release.isEmpty() && !releaseIsInherited);
    }

    bool operator==(const Choices&) const = default;
};

inline QStringList cpuLevels()
{
    return {"x86-64-v3", "x86-64-v4"};
}

} // namespace opwright
