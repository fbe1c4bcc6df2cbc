#include "files.h"

#include "core/base/platform/platform.h"
#include "lists.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDeadlineTimer>
#include <QDirIterator>
#include <QSaveFile>
#include <QSet>
#include <QTextStream>
#include <QThread>

#include <filesystem>

namespace opwright {
namespace {

WriteError failedWrite(const QFileDevice& file)
{
    const QString path = file.fileName();
    return file.error() == QFile::ResourceError ? WriteError(path, true) : writeError(path);
}

} // namespace

constexpr auto everyEntry = QDir::AllEntries | QDir::System | QDir::Hidden | QDir::NoDotAndDotDot;

QByteArray readFile(const QString& path)
{
    QFile file(path);
    return !path.isEmpty() && file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QByteArray readFileUpTo(const QString& path, qint64 mostBytes)
{
    const QFileInfo file(path);
    return file.isFile() && file.size() <= mostBytes ? readFile(path) : QByteArray();
}

QString readText(const QString& path)
{
    return QTextStream(readSettingsFile(path)).readAll().replace("\r\n", "\n").replace('\r', '\n');
}

void writeFile(const QString& path, const QByteArray& content)
{
    makeFolder(parentOf(path));
    QSaveFile file(path);
    // Before Qt 6.8.2, commit() ignores a flush that fails and puts the short file in place.
    if (file.open(QIODevice::WriteOnly) && file.write(content) == content.size() && file.flush() &&
        file.commit())
        return;
    throw failedWrite(file);
}

void writeScratchFile(const QString& path, const QByteArray& content)
{
    makeFolder(parentOf(path));
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.flush())
        throw failedWrite(file);
}

void makeFolder(const QString& path)
{
    if (!QDir().mkpath(path))
        throw writeError(path);
}

WriteError writeError(const QString& path)
{
    constexpr qint64 asGoodAsFull = 1 << 20;
    const qint64 free = freeBytes(path);
    const QString folder = nearestExisting(QFileInfo(path).isFile() ? parentOf(path) : path);
    return {path, (free >= 0 && free < asGoodAsFull) ||
                      platform::hiddenLimitRefuses(folder, asGoodAsFull)};
}

qint64 freeBytes(const QString& path)
{
    std::error_code error;
    const auto disk = std::filesystem::space(nearestExisting(path).toStdU16String(), error);
    // Some network and FUSE file systems give 0 for every figure.
    return error || disk.capacity == 0 ? -1 : static_cast<qint64>(disk.available);
}

QString sha256(const QByteArray& content)
{
    return QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex();
}

QString sha256OfFile(const QString& path)
{
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    return file.open(QIODevice::ReadOnly) && hash.addData(&file) ? hash.result().toHex()
                                                                 : QByteArray();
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

QString parentOf(const QString& path)
{
    return QFileInfo(path).absolutePath();
}

QString fileNameOf(const QString& path)
{
    return QFileInfo(path).fileName();
}

bool pathExists(const QString& path)
{
    return QFileInfo::exists(path);
}

bool isProgram(const QString& path)
{
    const QFileInfo info(path);
    return info.isFile() && info.isExecutable();
}

QStringList entriesOf(const QString& folder, const QString& pattern)
{
    // Qt compiles a pattern anew for each listing, which takes longer than most listings.
    if (!pathExists(folder))
        return {};
    const QDir directory(folder);
    QStringList names = directory.entryList(pattern == "*" ? QStringList() : QStringList{pattern},
                                            everyEntry, QDir::Unsorted);
    names.sort();
    return mapped(names, [&](const QString& name) { return directory.filePath(name); });
}

QStringList entriesOfAll(const QStringList& folders, const QString& pattern)
{
    return concatenated(folders, [&](const QString& folder) { return entriesOf(folder, pattern); });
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

QFileInfoList entriesBelow(const QString& folder)
{
    QFileInfoList entries;
    for (QDirIterator it(folder, everyEntry, QDirIterator::Subdirectories); it.hasNext();)
        entries << it.nextFileInfo();
    return entries;
}

QStringList distinctPaths(const QStringList& paths)
{
    QStringList distinct;
    QSet<QString> seen{QString()};
    for (const QString& path : paths) {
        const QString real = path.isEmpty() ? path : QFileInfo(path).canonicalFilePath();
        if (!seen.contains(real))
            distinct << path;
        seen << real;
    }
    return distinct;
}

QString stampOf(const QStringList& paths)
{
    QStringList stamps;
    for (const QString& path : paths) {
        const QFileInfo info(path);
        const QDateTime changed = info.metadataChangeTime();
        stamps << QString::number(info.size())
               << QString::number(changed.isValid() ? changed.toMSecsSinceEpoch() : 0)
               << (info.isSymbolicLink() ? info.canonicalFilePath() : QString());
    }
    return hashOf(stamps);
}

void removeEntry(const QString& path)
{
    if (!QFile::remove(path))
        QDir(path).removeRecursively();
}

std::error_code withPatience(const std::function<void(std::error_code&)>& change)
{
    const QDeadlineTimer limit(10'000);
    std::error_code error;
    change(error);
    for (int pause = 10; platform::mayBeHeld(error) && !limit.hasExpired();
         pause = std::min(2 * pause, 500)) {
        QThread::msleep(pause);
        change(error);
    }
    return error;
}

std::error_code renameEntry(const QString& from, const QString& to)
{
    return withPatience([&](std::error_code& error) {
        std::filesystem::rename(QDir::cleanPath(from).toStdU16String(),
                                QDir::cleanPath(to).toStdU16String(), error);
    });
}

void copyTree(const QString& from, const QString& to)
{
    for (const QFileInfo& file : entriesBelow(from)) {
        if (file.isFile())
            writeFile(to + file.filePath().mid(from.size()), readFile(file.filePath()));
    }
}

} // namespace opwright
