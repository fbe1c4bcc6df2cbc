#pragma once

#include "core/base/host.h"
#include "core/model/failure.h"
#include "core/model/machine.h"
#include "core/model/project.h"

namespace opwright {

/// Reads a project's files into it, for one system and Python. All of it throws Failure.
struct ProjectReader {
    Project& project;
    QString package;
    QMap<QString, QString> markerValues;
    QString condaPlatform;

    void readLockFile() const;
    /// pyproject.toml, pixi.toml and .python-version.
    void readManifests() const;
    /// Also finds the requirements file that a pin would edit.
    void readRequirementsFiles() const;

    /// pylock.toml, environment.yml, setup.py and setup.cfg, which no pin edits.
    void readOtherFiles() const;
    /// Reads the indexes of uv and Poetry.
    void readIndexes(const QVariant& pyproject) const;
    /// Reads the index options on a line of a requirements file, and returns whether it has any.
    bool readIndexOption(const QString& line, const QString& file) const;
    void tieToIndex(const QString& name, const QString& address) const;

    /// Whether the marker would hold here if no pin had narrowed it.
    bool holdsBesidePin(QString marker) const;
    /// Passes over what concerns another package or system. `part` is its extra or group.
    void add(const Requirement& dependency, const QString& file, const QString& part = {}) const;
    /// Notes an address or path that takes the index's place.
    void addSource(const QString& name, const QString& source) const;
};

/// Empty if there is no such file. Throws Failure if it cannot be read, or is larger.
QByteArray contentOfProjectFile(const QString& path, qint64 mostBytes = largestSettings);
/// Parses a file as TOML, or as YAML if `isYaml`. Throws Failure.
QVariant treeOfProjectFile(const QString& path, qint64 mostBytes = largestSettings,
                           bool isYaml = false);
Failure unreadableProjectFile(const QString& path, const Phrase& detail, int line = 0);

/// Adds what its files say, in general and about that package. The broken files are among its
/// problems.
Project readProject(Project project, const QString& package, const Environment& environment,
                    const Machine& machine, const Context& context);

/// The minor version that a .python-version file names. Null if it names none.
Version pythonWishedIn(const QString& file);

} // namespace opwright
