#pragma once

#include "core/model/machine.h"
#include "core/model/project.h"

namespace opwright {

/// A line of a requirements file, with those that continue it.
struct RequirementLine {
    qsizetype start = 0; ///< Where `text` begins in the file.
    QString text;        ///< Without its hashes and its comment.
    QStringList hashes;  ///< The SHA-256 hashes.
};

QList<RequirementLine> requirementLinesOf(const QString& text);
/// A line that is only an address gives a requirement without a head.
Requirement dependencyOn(const RequirementLine& line);

/// The paths of the lists of requirements in a pyproject.toml.
QList<QStringList> dependencyListsOf(const QVariant& pyproject);
/// The paths of Poetry's tables of them.
QList<QStringList> poetryTablesOf(const QVariant& pyproject);
/// The table's key for that package as it is spelt there, or else `name`.
QString keyFor(const QString& name, const QVariant& table);
/// The path of pixi's settings in a manifest with that name.
QStringList pixiRootOf(const QString& manifest);
/// The paths of the tables that a pixi environment is made from, the default feature's last.
QList<QStringList> pixiFeaturesOf(const QVariant& tree, const Project& project);

/// What a pixi.lock lists for that environment on a platform such as "linux-64".
QVariantList pixiEntriesOf(const QVariant& lock, const QString& environment,
                           const QString& platform);

/// What markers compare on that machine. Python's are left out if its version is null.
QMap<QString, QString> markerValuesOf(const Machine& machine, const Version& python);
/// As in "linux_x86_64".
QString wheelPlatformOf(const Machine& machine);
/// As in "linux-64".
QString condaPlatformOf(const Machine& machine);

} // namespace opwright
