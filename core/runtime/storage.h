#pragma once

#include "core/base/child_process.h"
#include "core/model/results.h"
#include "host.h"

#include <QTemporaryDir>

namespace opwright {

/// Makes way for a tool, which discovery passes over until it is marked complete. Throws Failure if
/// the folder is someone else's.
void beginOwnTool(const QString& folder);
void markOwnToolComplete(const QString& folder);
/// Begins the tool, has `fill` write it, and marks it complete, or else removes it. One job at a
/// time may. Nothing happens if `isThere` once it is this one's turn.
void fillOwnTool(
    const QString& folder, const std::function<void()>& fill,
    const std::function<bool()>& isThere = [] { return false; });
void removeOwnTool(const QString& folder);
/// Complete or not. OPWRIGHT_HOME may be a folder in which the user keeps tools too.
bool isOwnTool(const QString& folder);
/// The complete ones whose names match a wildcard pattern.
QStringList ownTools(const Host& host, const QString& pattern);

/// A private folder in the cache, removed with this object. Those of killed runs are swept up.
class ScratchFolder {
public:
    explicit ScratchFolder(const Host& host);
    QString path(const QString& name = {}) const;

private:
    QTemporaryDir m_folder;
    platform::FolderLock m_lock;
};

/// Points the variables for temporary files at `usual`. NVIDIA's tools for Windows open files by
/// names in the system's code page, so there a path that is not ASCII gives way to a folder that
/// is, which goes with this object.
class ToolsTemp {
public:
    ToolsTemp(const QString& usual, Variables& variables, const Host& host);

private:
    std::optional<QTemporaryDir> m_other;
};

/// Returns whether a running job still holds one.
bool removeAbandonedScratchFolders(const Host& host);
/// Without those of the user that are named like them.
QStringList scratchFolders(const Host& host);

// JSON files that later releases must be able to read. Each has its version in "format".

/// Throws Failure if it is damaged, or newer than `format`. `name` is what the message calls it.
QJsonObject parseStored(const QByteArray& content, int format, const QString& name);
/// The same for a file. Empty if there is none.
QJsonObject readStored(const QString& path, int format);
/// Throws Failure.
void writeStored(const QString& path, int format, QJsonObject content);

Preferences loadPreferences(const Host& host);
/// Leaves the other settings, and a newer release's file, as they are. Throws Failure.
void savePreference(const Host& host, const QString& name, const QString& value);

struct UsedEnvironment {
    QString python;
    QString project;
};
/// Those that a job has worked in, the latest first. None if their file cannot be read.
QList<UsedEnvironment> usedEnvironments(const Host& host);
/// Does nothing if that file is a newer release's, or cannot be written.
void rememberEnvironment(const Host& host, const UsedEnvironment& used);

QJsonObject rememberedProbe(const Host& host, const QStringList& key);
/// Does nothing if the cache cannot be written: a scan must work without one.
void rememberProbe(const Host& host, const QStringList& key, const QJsonObject& result);

// How long the package's compiles take on this processor, against their estimates.

/// No machine is faster than this: a launcher had the objects.
constexpr double fastestPace = 0.15;

double rememberedPace(const Host& host, const QString& package);
void rememberPace(const Host& host, const QString& package, double pace);

/// Runs a program that only describes itself, or repeats its answer while its file is unchanged.
ProcessResult askProgram(const QString& program, const QStringList& arguments,
                         const Context& context);

} // namespace opwright
