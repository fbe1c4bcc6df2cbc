#include "cache.h"

#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/common/stored_file.h"
#include "core/diagnosis/failure.h"

#include <QDateTime>
#include <QDirIterator>
#include <QRegularExpression>

#include <functional>

namespace opwright {
namespace {

constexpr int cacheFormat = 1;
constexpr qint64 defaultLimit = 2LL << 30;
constexpr QLatin1StringView checksumSuffix(".sha256");

/// OPWRIGHT_HOME may be a folder that holds the user's things too, even under these sections. So a
/// file is Opwright's only if it is named as Opwright names them. Tools and scratch folders have
/// marks.
const QMap<QString, QString>& namesBySection()
{
    static const QMap<QString, QString> names{
        {"objects", R"([0-9a-f]{32}\.(o|so|headers)(\.sha256)?)"},
        {"sources", R"(deepspeed-[\d.]+(-[0-9a-f]{16})?\.tar\.gz(\.sha256)?)"},
        {"wheels", R"([0-9a-f]{12}/deepspeed-[^/]+\.whl(\.json)?)"},
        {"probes", R"([0-9a-f]{32}\.json)"},
        {"bytecode", R"(.*\.cpython-\d+(\.opt-\d)?\.pyc)"},
        {"links", R"([0-9a-f]{32}/lib[^/]+\.so|python3[^/]+/[^/]+/python3[^/]+)"},
        {"tasks", R"([0-9a-f]{16}/(run\.py|opwright_target/.+))"},
        {"tools", {}},
        {"scratch", {}}};
    return names;
}

QFileInfoList filesBelow(const QString& folder)
{
    QFileInfoList files;
    QDirIterator it(folder, QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot,
                    QDirIterator::Subdirectories);
    while (it.hasNext()) {
        if (const QFileInfo entry = it.nextFileInfo(); entry.isSymbolicLink() || entry.isFile())
            files << entry;
    }
    return files;
}

QStringList ownToolFolders()
{
    QStringList folders = entriesOf(ownToolPath({}));
    folders.removeIf(std::not_fn(isOwnTool));
    return folders;
}

/// A release's archive may also be the user's own download. Ours has a bare checksum beside it.
bool hasOwnChecksum(const QString& path)
{
    constexpr int digits = 64;
    return QFileInfo(path.endsWith(checksumSuffix) ? path : path + checksumSuffix).size() == digits;
}

QFileInfoList filesIn(const QString& section)
{
    QFileInfoList files;
    if (section == "tools" || section == "scratch") {
        for (const QString& folder : section == "tools" ? ownToolFolders() : scratchFolders())
            files += filesBelow(folder);
        return files;
    }
    const QDir folder(cachePath(section));
    const QRegularExpression own(QRegularExpression::anchoredPattern(namesBySection()[section]));
    files = filesBelow(folder.path());
    files.removeIf([&](const QFileInfo& file) {
        return !folder.relativeFilePath(file.filePath()).contains(own) ||
               file.isSymbolicLink() != (section == "links") ||
               (section == "sources" && !hasOwnChecksum(file.filePath()));
    });
    return files;
}

/// With the folders that this leaves empty.
void removeFromCache(const QString& path)
{
    QFile::remove(path);
    const QString root = cachePath();
    for (QString folder = parentOf(path); folder != root && QDir().rmdir(folder);)
        folder = parentOf(folder);
}

QString formatFile()
{
    return cachePath("format.json");
}

bool hasOwnFormatFile()
{
    return readJson(formatFile()).value("format").isDouble();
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
    storeContent(readFile(file));
}

void CacheEntry::storeContent(const QByteArray& content) const
{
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
    for (const QString& section : namesBySection().keys()) {
        qint64& bytes = usage.bytesBySection[section];
        for (const QFileInfo& file : filesIn(section))
            bytes += file.isSymbolicLink() ? 0 : file.size();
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
            removeFromCache(file.filePath() + checksumSuffix);
        }
    }
}

void prepareCache()
{
    // A cache without the file is of the first format.
    if (hasOwnFormatFile())
        readStored(formatFile(), cacheFormat);
    else if (!QFile::exists(formatFile()))
        writeStored(formatFile(), cacheFormat, {});
    if (!removeAbandonedScratchFolders())
        trimCache();
}

qint64 clearCache()
{
    const qint64 before = cacheUsage().bytes;
    if (removeAbandonedScratchFolders())
        throw Failure(makeFinding("cache-in-use"));
    for (const QString& tool : ownToolFolders())
        removeOwnTool(tool);
    for (const QString& section : namesBySection().keys()) {
        for (const QFileInfo& file : filesIn(section))
            removeFromCache(file.filePath());
    }
    if (hasOwnFormatFile() && readJson(formatFile()).size() == 1)
        QFile::remove(formatFile());
    return before - cacheUsage().bytes;
}

} // namespace opwright
