#pragma once

#include "core/diagnosis/failure.h"

#include <QJsonObject>
#include <QStringList>

namespace opwright {

/// Empty if the file cannot be read.
QByteArray readFile(const QString& path);
/// Empty if the file is missing or is not a JSON object.
QJsonObject readJson(const QString& path);
/// Writes all or nothing, making the folder if needed. Throws Failure.
void writeFile(const QString& path, const QByteArray& content);
/// Throws Failure.
void makeFolder(const QString& path);

/// A full disk, or else a place that cannot be written.
Failure writeFailure(const QString& path);
/// Of the disk that has `path` or will have it; negative if that is unknown.
qint64 freeBytes(const QString& path);

QStringList stringsOf(const QJsonValue& array);
QString sha256(const QByteArray& content);
QString hashOf(const QStringList& parts);

/// Absolute and with `~` expanded. Links stay: a venv's python is only itself under its own name.
QString absolutePath(const QString& path);
/// A name with a folder is a path; one without is looked for on PATH. Empty if it is not there.
QString findProgram(const QString& nameOrPath);
QString parentOf(const QString& path);
bool isProgram(const QString& path);
/// Full paths of the entries whose names match a wildcard pattern, sorted by name.
QStringList entriesOf(const QString& folder, const QString& pattern = "*");
/// The folders of the PATH variable, without relative ones.
QStringList searchPath();
/// `path` itself, or the nearest of its parents that exists.
QString nearestExisting(const QString& path);
/// `stem`, with a number after it if that is taken.
QString unusedPath(const QString& stem);
/// Whether `path` can be written, or created below its nearest existing parent.
bool canWrite(const QString& path);

} // namespace opwright
