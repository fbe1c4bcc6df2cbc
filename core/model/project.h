#pragma once

#include "environment.h"
#include "finding.h"

#include <QJsonObject>
#include <QSet>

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

/// This file is also in an installed package's .dist-info, so that it comes and goes with the
/// package.
constexpr QLatin1StringView savedChoicesName("opwright-choices.json");
constexpr int savedChoicesFormat = 1;
/// In those choices and in the settings, a folder or an address, or a list of them.
constexpr QLatin1StringView wheelPlacesKey("wheels_from");

constexpr QLatin1StringView pypiAddress("https://pypi.org/simple");

/// Where a project takes packages from. An index is an address or a folder, and may have "name="
/// before it.
struct Indexes {
    QStringList main; ///< In place of the user's own.
    QStringList extra;
    QStringList links;
    bool areExclusive = false; ///< The user's own links do not count either.
    bool firstWins = false;    ///< The first index that has a name is the only one for it.
    bool usesNone = false;
};

/// The files that say what an environment should hold, and the tool that goes by them.
struct Project {
    QString folder;
    ProjectTool tool = ProjectTool::Pip;
    QString manifest; ///< The file that a pin edits.
    QString lockFile; ///< Empty for pip. It may not exist yet.
    QString pixiEnvironment = "default";
    bool syncsEnvironment = false; ///< The tool makes this environment match the lock file.

    // What the files say for this environment's system and Python:
    QList<Demand> demands;             ///< On the package, torch and "python".
    QMap<QString, QStringList> locked; ///< The versions of the first two. Extras can give several.
    QString torchIndex;
    QString otherSource;     ///< The package's address or path, if it comes from no index.
    bool locksWheel = false; ///< The locked package is a wheel's file, whatever the demands are.
    bool locksConda = false; ///< The locked package is one of conda's.
    bool isRequiredDirectly = false; ///< By the project, or by a member of its workspace.
    QStringList
        requiringParts; ///< The lists that require the package; empty text for the main one.
    QMap<QString, QMap<QString, QString>> buildVariables; ///< uv's, by package.
    QStringList buildRequirements; ///< What uv's settings add for the package's build.
    QStringList chosenFiles;       ///< The requirements files that a setup has been given.
    QString name;
    QSet<QString> required; ///< Every package that its files name.
    Indexes indexes;
    QMap<QString, Indexes> tiedIndexes; ///< By the package that may come from nowhere else.
    QStringList namedIndexes;
    QStringList flatIndexes; ///< Those that list the files themselves, as --find-links does.
    QMap<QString, QStringList> hashes; ///< SHA-256 of the package's files, by its version.
    bool usesHashes = false;           ///< pip then insists on one for every requirement.
    QJsonObject choices;               ///< For this package.
    QJsonObject allChoices;            ///< The whole of the file that has them.
    QStringList wheelPlaces;           ///< Where its team keeps wheels.
    QStringList pinnedAddresses;       ///< The wheels that it names without keeping them.
    Findings problems;                 ///< Why files were passed over.

    // For a pin:
    QString program; ///< The tool; empty if it is not installed.
    QByteArray manifestContent;
    QByteArray ignoreContent;
    QStringList wheels;  ///< The names of the package's in its folder.
    bool hasLock = true; ///< The lock file exists, so that a pin brings it up to date.
    bool isWritable = true;
    bool ignoresWheels = false; ///< git would leave the wheel out of a commit.

    QString path(const QString& file) const { return folder + '/' + file; }
    QList<Demand> demandsOn(const QString& package) const
    {
        return filtered(demands, [&](const Demand& demand) { return demand.name == package; });
    }
    Indexes indexesFor(const QString& package) const { return tiedIndexes.value(package, indexes); }
    /// The demands that rule the version out. Extras can exclude each other, so theirs count only
    /// if none of them allows it.
    QList<Demand> demandsAgainst(const QString& package, const PackageVersion& version) const
    {
        const QList<Demand> all = demandsOn(package);
        const QList<Demand> against =
            filtered(all, [&](const Demand& each) { return !satisfies(version, each.specifier); });
        const QStringList refusing = mapped(against, &Demand::part);
        const bool somePartAllows = std::ranges::any_of(all, [&](const Demand& each) {
            return !each.part.isEmpty() && !refusing.contains(each.part);
        });
        return filtered(against,
                        [&](const Demand& each) { return each.part.isEmpty() || !somePartAllows; });
    }
    bool allows(const QString& package, const PackageVersion& version) const
    {
        return demandsAgainst(package, version).isEmpty();
    }
    /// All of them as one specifier.
    QString limitsOn(const QString& package) const
    {
        return mapped(demandsOn(package), &Demand::specifier).join(',');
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
    QString address;       ///< A URL or an absolute path, if the project does not keep the wheel.

    QString path() const { return projectWheels + '/' + fileName; }
};

/// What undoing a pin comes to.
struct ProjectRollback {
    QStringList journals; ///< The newest first.
    QStringList restored;
    QStringList removed;
    QStringList edited;  ///< Changed since. The pin's lines go, and the rest stays.
    QStringList changed; ///< Changed on the pin's own lines, so that nothing can be undone.
    /// Each lock file that its tool has written since, with the commands that bring it in line.
    QMap<QString, QStringList> outdated;

    bool operator==(const ProjectRollback&) const = default;
};

} // namespace opwright
