#include "cache.h"

#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/common/stored_file.h"
#include "core/diagnosis/failure.h"

#include <QDateTime>
#include <QDirIterator>
#include <QRegularExpression>

namespace opwright {
namespace {

constexpr int cacheFormat = 1;
constexpr qint64 defaultLimit = 2LL << 30;
constexpr QLatin1StringView checksumSuffix(".sha256");

/// Named one by one: OPWRIGHT_HOME may be a folder that holds other things too.
QStringList cacheSections()
{
    return {"objects",  "sources", "wheels", "tools",  "probes",
            "bytecode", "links",   "tasks",  "scratch"};
}

QFileInfoList filesIn(const QString& section)
{
    QFileInfoList files;
    QDirIterator it(cachePath(section), QDir::Files | QDir::Hidden | QDir::NoSymLinks,
                    QDirIterator::Subdirectories);
    while (it.hasNext())
        files << it.nextFileInfo();
    return files;
}

} // namespace

CacheEntry::CacheEntry(const QString& section, const QString& name)
    : m_path(cachePath(section + '/' + name))
{
}

QByteArray CacheEntry::intactContent() const
{
    QFile file(m_path);
    if (!file.open(QIODevice::ReadOnly))
        return {};
    QByteArray content = file.readAll();
    if (sha256(content) != readFile(m_path + checksumSuffix))
        return {};
    file.setFileTime(QDateTime::currentDateTime(), QFile::FileModificationTime);
    return content;
}

bool CacheEntry::isIntact() const
{
    return !intactContent().isEmpty();
}

void CacheEntry::store(const QString& file) const
{
    const QByteArray content = readFile(file);
    writeFile(m_path, content);
    writeFile(m_path + checksumSuffix, sha256(content).toUtf8());
}

bool CacheEntry::restore(const QString& destination) const
{
    const QByteArray content = intactContent();
    if (content.isEmpty())
        return false;
    writeFile(destination, content);
    return true;
}

qint64 cacheLimit()
{
    const QString text = qEnvironmentVariable("OPWRIGHT_CACHE_LIMIT");
    if (text.isEmpty())
        return defaultLimit;
    const auto match = QRegularExpression(R"(\A(\d{1,6})([KMG])\z)").match(text.toUpper());
    if (!match.hasMatch())
        throw badInput("bad-option/cache-limit", {{"value", text}});
    return match.captured(1).toLongLong() << (10 * (QString("KMG").indexOf(match.captured(2)) + 1));
}

CacheUsage cacheUsage()
{
    CacheUsage usage{cachePath(), cacheLimit()};
    for (const QString& section : cacheSections()) {
        qint64& bytes = usage.bytesBySection[section];
        for (const QFileInfo& file : filesIn(section))
            bytes += file.size();
        usage.bytes += bytes;
    }
    return usage;
}

void trimCache()
{
    QFileInfoList files = filesIn("objects") + filesIn("sources") + filesIn("wheels");
    files.removeIf([](const QFileInfo& file) { return file.fileName().endsWith(checksumSuffix); });
    std::sort(files.begin(), files.end(), [](const QFileInfo& a, const QFileInfo& b) {
        return a.lastModified() > b.lastModified();
    });
    const qint64 limit = cacheLimit();
    qint64 total = 0;
    for (const QFileInfo& file : files) {
        total += file.size();
        if (total > limit) {
            QFile::remove(file.filePath());
            QFile::remove(file.filePath() + checksumSuffix);
            QDir().rmdir(file.path());
        }
    }
}

void prepareCache()
{
    // A cache without the file is of the first format.
    if (readStored(cachePath("format.json"), cacheFormat).isEmpty())
        writeStored(cachePath("format.json"), cacheFormat, {});
    if (!removeAbandonedScratchFolders())
        trimCache();
}

qint64 clearCache()
{
    const qint64 before = cacheUsage().bytes;
    if (removeAbandonedScratchFolders())
        throw Failure(makeFinding("cache-in-use"));
    for (const QString& section : cacheSections())
        QDir(cachePath(section)).removeRecursively();
    QFile::remove(cachePath("format.json"));
    return before - cacheUsage().bytes;
}

} // namespace opwright
