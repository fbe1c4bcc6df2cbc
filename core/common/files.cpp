#include "files.h"

#include "core/platform/platform.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QSaveFile>
#include <QStandardPaths>

#include <filesystem>

namespace opwright {

QByteArray readFile(const QString& path)
{
    QFile file(path);
    return !path.isEmpty() && file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QJsonObject readJson(const QString& path)
{
    return QJsonDocument::fromJson(readFile(path)).object();
}

void writeFile(const QString& path, const QByteArray& content)
{
    makeFolder(parentOf(path));
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.write(content) == content.size() && file.commit())
        return;
    if (file.error() == QFile::ResourceError)
        throw Failure(makeFinding("disk-full", {{"detail", path}}));
    throw writeFailure(path);
}

void makeFolder(const QString& path)
{
    if (!QDir().mkpath(path))
        throw writeFailure(path);
}

Failure writeFailure(const QString& path)
{
    constexpr qint64 asGoodAsFull = 1 << 20;
    const qint64 free = freeBytes(path);
    const QString folder = nearestExisting(QFileInfo(path).isFile() ? parentOf(path) : path);
    if ((free >= 0 && free < asGoodAsFull) || platform::hiddenLimitRefuses(folder, asGoodAsFull))
        return Failure(makeFinding("disk-full", {{"detail", path}}));
    return Failure(makeFinding("cache-dir-not-writable", {{"path", path}}));
}

qint64 freeBytes(const QString& path)
{
    std::error_code error;
    const auto disk = std::filesystem::space(nearestExisting(path).toStdU16String(), error);
    // Some network and FUSE file systems give 0 for every figure.
    return error || disk.capacity == 0 ? -1 : static_cast<qint64>(disk.available);
}

QStringList stringsOf(const QJsonValue& array)
{
    return array.toVariant().toStringList();
}

QString sha256(const QByteArray& content)
{
    return QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex();
}

QString hashOf(const QStringList& parts)
{
    return sha256(parts.join(QChar::Null).toUtf8()).left(32);
}

QString absolutePath(const QString& path)
{
    const bool inHome = path == "~" || QDir::fromNativeSeparators(path).startsWith("~/");
    return QDir::cleanPath(
        QDir::current().filePath(inHome ? QDir::homePath() + path.mid(1) : path));
}

QString findProgram(const QString& nameOrPath)
{
    return QDir::fromNativeSeparators(nameOrPath).contains('/')
               ? absolutePath(nameOrPath)
               : QStandardPaths::findExecutable(nameOrPath, searchPath());
}

QString parentOf(const QString& path)
{
    return QFileInfo(path).absolutePath();
}

bool isProgram(const QString& path)
{
    const QFileInfo info(path);
    return info.isFile() && info.isExecutable();
}

QStringList entriesOf(const QString& folder, const QString& pattern)
{
    if (folder.isEmpty())
        return {};
    const QDir directory(folder);
    const auto kinds = QDir::AllEntries | QDir::System | QDir::Hidden | QDir::NoDotAndDotDot;
    QStringList paths = directory.entryList({pattern}, kinds, QDir::Name);
    for (QString& path : paths)
        path = directory.filePath(path);
    return paths;
}

QStringList searchPath()
{
    QStringList folders =
        QDir::fromNativeSeparators(qEnvironmentVariable("PATH")).split(QDir::listSeparator());
    folders.removeIf([](const QString& folder) {
        return !QDir::isAbsolutePath(folder) || platform::belongsToOtherSystem(folder);
    });
    folders.removeDuplicates();
    return folders;
}

QString nearestExisting(const QString& path)
{
    QString existing = absolutePath(path);
    while (!QFileInfo::exists(existing) && parentOf(existing) != existing)
        existing = parentOf(existing);
    return existing;
}

QString unusedPath(const QString& stem)
{
    QString path = stem;
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = stem + '-' + QString::number(number);
    return path;
}

bool canWrite(const QString& path)
{
    const QFileInfo info(nearestExisting(path));
    return info.isDir() && info.isWritable();
}

} // namespace opwright
