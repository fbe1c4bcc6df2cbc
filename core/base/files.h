#pragma once

#include <QFileInfo>

#include <functional>
#include <system_error>

namespace opwright {

struct WriteError : std::exception {
    WriteError(QString failedPath, bool noRoom) : path(std::move(failedPath)), lacksRoom(noRoom) {}

    QString path;
    bool lacksRoom; ///< If not, it is a place that cannot be written.
};

/// Empty if the file cannot be read.
QByteArray readFile(const QString& path);
/// Empty also if the file is larger than `mostBytes`, or is no plain file.
QByteArray readFileUpTo(const QString& path, qint64 mostBytes);
constexpr qint64 largestSettings = 4 << 20; ///< What people write.
constexpr qint64 largestRecord = 64
                                 << 20; ///< What programs write: reports, journals and manifests.
inline QByteArray readSettingsFile(const QString& path)
{
    return readFileUpTo(path, largestSettings);
}
/// Decodes a settings file by its byte order mark, or else as UTF-8. Each line ends in a line feed.
QString readText(const QString& path);

/// Writes all or nothing, making the folder if needed. Throws WriteError.
void writeFile(const QString& path, const QByteArray& content);
/// Writes without waiting for the disk, for a file that goes with the job.
void writeScratchFile(const QString& path, const QByteArray& content);
/// Throws WriteError.
void makeFolder(const QString& path);
/// The files' content alone, also from the program's resources. Throws WriteError.
void copyTree(const QString& from, const QString& to);

/// Finds out why a write to `path` failed.
WriteError writeError(const QString& path);
/// The room on the disk that has `path` or will have it; negative if that is unknown.
qint64 freeBytes(const QString& path);

QString sha256(const QByteArray& content);
/// In little memory, whatever its size. Empty if it cannot be read.
QString sha256OfFile(const QString& path);
QString hashOf(const QStringList& parts);

/// Absolute and with `~` expanded. Links stay: a venv's python is only itself under its own name.
QString absolutePath(const QString& path);

QString parentOf(const QString& path);
QString fileNameOf(const QString& path);
/// Follows links.
bool pathExists(const QString& path);
bool isProgram(const QString& path);
/// Full paths of the entries whose names match a wildcard pattern, sorted by name.
QStringList entriesOf(const QString& folder, const QString& pattern = "*");
QStringList entriesOfAll(const QStringList& folders, const QString& pattern = "*");
/// At any depth, but not behind links.
QFileInfoList entriesBelow(const QString& folder);
/// The paths that exist, each once however many links lead to it.
QStringList distinctPaths(const QStringList& paths);
/// Changes when one of the files is replaced or edited, or a folder's entries are added or removed.
QString stampOf(const QStringList& paths);
/// Windows refuses to move or remove a file that a virus scanner has open, as it does with new
/// ones. There, this repeats `change` for some seconds while that may be why it fails.
std::error_code withPatience(const std::function<void(std::error_code&)>& change);
/// Replaces a file, but no folder that has entries. With patience.
std::error_code renameEntry(const QString& from, const QString& to);
/// A file, a link, or a folder with all that is in it.
void removeEntry(const QString& path);
/// `path` itself, or the nearest of its parents that exists.
QString nearestExisting(const QString& path);
/// `stem`, with a number after it if that is taken.
QString unusedPath(const QString& stem);
/// Whether `path` can be written, or created below its nearest existing parent.
bool canWrite(const QString& path);

} // namespace opwright
