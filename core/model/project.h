#pragma once

#include "finding.h"
#include "inventory.h"

#include <QJsonObject>

#include <array>

namespace opwright {

enum class ProjectTool { Pip, Uv, Poetry, Pixi };

inline QString nameOf(ProjectTool tool)
{
    return std::array{"pip", "uv", "poetry", "pixi"}[static_cast<size_t>(tool)];
}

// Below a project's folder.
constexpr QLatin1StringView projectWheels("wheels");
constexpr QLatin1StringView projectIgnoreFile(".gitignore");

/// Also in the installed package's .dist-info, so that it comes and goes with it.
constexpr QLatin1StringView savedChoicesName("opwright-choices.json");
constexpr int savedChoicesFormat = 1;

/// The files that say what an environment should hold, and the tool that goes by them.
struct Project {
    QString folder;
    ProjectTool tool = ProjectTool::Pip;
    QString manifest; ///< The file that a pin edits.
    QString lockFile; ///< Empty for pip.
    QString pixiEnvironment = "default";
    bool syncsEnvironment = false; ///< Its tool makes this environment match the lock file.

    // What the files say for this environment's system and Python:
    QList<Demand> demands;             ///< On the package, torch and "python".
    QMap<QString, QStringList> locked; ///< The versions of the first two. Extras can give several.
    QString torchIndex;
    QString otherSource;     ///< The package's address or path, if it comes from no index.
    bool locksWheel = false; ///< The locked package is a wheel's file, whatever the demands are.
    bool locksConda = false; ///< It is one of conda's.
    bool isRequiredDirectly = false; ///< By the project, or by a member of its workspace.
    QJsonObject choices;
    Findings problems; ///< Of files that were passed over.

    // For a pin:
    QString program; ///< The tool; empty if it is not installed.
    QByteArray manifestContent;
    QByteArray ignoreContent;
    QStringList wheels; ///< The names of those in its folder that Opwright has built.
    bool isWritable = true;
    bool ignoresWheels = false; ///< git would leave the wheel out of a commit.

    QString path(const QString& name) const { return folder + '/' + name; }
    QList<Demand> demandsOn(const QString& name) const
    {
        return filtered(demands, [&](const Demand& demand) { return demand.name == name; });
    }
    /// All of them as one specifier.
    QString limitsOn(const QString& name) const
    {
        return mapped(demandsOn(name), &Demand::specifier).join(',');
    }
};

/// A wheel as a project's files name it.
struct WheelPin {
    QString package;
    QString fileName;
    QString version;
    QString checksum;
    QString marker;        ///< Holds where the wheel can be installed.
    QString otherwise;     ///< Holds everywhere else.
    QString condaPlatform; ///< What pixi takes in place of a marker.

    QString path() const { return projectWheels + '/' + fileName; }
};

/// What undoing a pin comes to.
struct ProjectRollback {
    QString journal;
    QStringList restored;
    QStringList removed;
    QStringList changed; ///< If the user has changed any since, all are left as they are.

    bool operator==(const ProjectRollback&) const = default;
};

} // namespace opwright
