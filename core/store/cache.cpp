#include "cache.h"

#include "core/base/json_values.h"
#include "own_tools.h"
#include "scratch.h"
#include "stored_file.h"

#include <QDateTime>
#include <QDir>

#include <functional>

namespace opwright {
namespace {

constexpr int cacheFormat = 1;
constexpr QLatin1StringView checksumSuffix(".sha256");

/// OPWRIGHT_HOME may be a folder that holds the user's things too, even under these sections. So a
/// file is Opwright's only if it is named as Opwright names them. Tools and scratch folders have
/// marks.
QMap<QString, QString> namesBySection()
{
    return {{"objects", R"([0-9a-f]{32}\.(o|so|headers|whl|inputs|cu)(\.sha256)?)"},
            {"sources", R"([\w-]+-\d[\w.!+]*(-[0-9a-f]{16})?\.tar\.gz(\.sha256)?)"},
            {"wheels", R"([0-9a-f]{12}/[^/]+\+torch[^/]+\.whl(\.json)?)"},
            {"downloads", R"([0-9a-f]{32}/[^/]+\.whl(\.part)?)"},
            {"probes", R"([0-9a-f]{32}\.json)"},
            {"bytecode", R"(.*\.cpython-\d+(\.opt-\d)?\.pyc)"},
            {"links", R"([0-9a-f]{32}/lib[^/]+\.so|python3[^/]+/[^/]+/python3[^/]+)"},
            {"tasks", R"([0-9a-f]{16}/(run\.py|opwright_\w+/.+|include/.+\.(h|cuh)))"},
            {"tools", {}},
            {"scratch", {}}};
}

QStringList ownToolFolders(const Host& host)
{
    return filtered(entriesOf(host.toolsFolder()), isOwnTool);
}

/// A release's archive may also be the user's own download. Ours has a bare checksum beside it.
bool hasOwnChecksum(const QString& path)
{
    constexpr int digits = 64;
    return QFileInfo(path.endsWith(checksumSuffix) ? path : path + checksumSuffix).size() == digits;
}

QFileInfoList filesIn(const QString& section, const Context& context)
{
    if (section == "tools")
        return concatenated(ownToolFolders(context), entriesBelow);
    if (section == "scratch")
        return concatenated(scratchFolders(context), entriesBelow);
    const QDir folder(context.cachePath(section));
    const QRegularExpression own(QRegularExpression::anchoredPattern(namesBySection()[section]));
    QFileInfoList files = entriesBelow(folder.path());
    files.removeIf([&](const QFileInfo& file) {
        return (file.isDir() && !file.isSymbolicLink()) ||
               !folder.relativeFilePath(file.filePath()).contains(own) ||
               file.isSymbolicLink() != (section == "links") ||
               (section == "sources" && !hasOwnChecksum(file.filePath()));
    });
    return files;
}

/// With the folders that this leaves empty.
void removeFromCache(const QString& path, const Host& host)
{
    QFile::remove(path);
    const QString root = host.cacheFolder;
    for (QString folder = parentOf(path); folder != root && QDir().rmdir(folder);)
        folder = parentOf(folder);
}

QString formatFile(const Host& host)
{
    return host.cachePath("format.json");
}

bool hasOwnFormatFile(const Host& host)
{
    return readJson(formatFile(host)).value("format").isDouble();
}

} // namespace

CacheEntry::CacheEntry(const Host& host, const QString& section, const QString& name)
    : m_path(host.cachePath(section + '/' + name))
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

void CacheEntry::store(const QByteArray& content) const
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

qint64 cacheLimitFor(qint64 freeOnDisk)
{
    // In whole gibibytes, so that it does not follow each file that comes and goes.
    return std::clamp<qint64>((freeOnDisk / 10) >> 30, 2, 20) << 30;
}

qint64 cacheLimit(const Host& host)
{
    const QString text = host.variable("OPWRIGHT_CACHE_LIMIT");
    if (text.isEmpty())
        return cacheLimitFor(freeBytes(host.cacheFolder));
    const auto match = QRegularExpression(R"(\A(\d{1,6})([KMG])\z)").match(text.toUpper());
    if (!match.hasMatch())
        throw badInput(Cause::BadOptionCacheLimit, fact::value(text));
    return match.captured(1).toLongLong() << (10 * (QString("KMG").indexOf(match.captured(2)) + 1));
}

CacheUsage measureCache(const Context& context)
{
    CacheUsage usage{context.cacheFolder, cacheLimit(context)};
    for (const QString& section : namesBySection().keys()) {
        qint64& bytes = usage.bytesBySection[section];
        for (const QFileInfo& file : filesIn(section, context))
            bytes += file.isFile() && !file.isSymbolicLink() ? file.size() : 0;
        usage.bytes += bytes;
    }
    return usage;
}

void trimCache(const Context& context)
{
    QFileInfoList files = filesIn("objects", context) + filesIn("sources", context) +
                          filesIn("wheels", context) + filesIn("downloads", context);
    files.removeIf([](const QFileInfo& file) { return file.fileName().endsWith(checksumSuffix); });
    std::ranges::sort(files, std::greater(),
                      [](const QFileInfo& file) { return file.lastModified(); });
    const qint64 limit = cacheLimit(context);
    qint64 total = 0;
    for (const QFileInfo& file : files) {
        total += file.size();
        if (total > limit) {
            QFile::remove(file.filePath());
            removeFromCache(file.filePath() + checksumSuffix, context);
        }
    }
}

void prepareCache(const Context& context)
{
    // A cache without the file is of the first format.
    if (hasOwnFormatFile(context))
        readStored(formatFile(context), cacheFormat);
    else if (!pathExists(formatFile(context)))
        writeStored(formatFile(context), cacheFormat, {});
    if (!removeAbandonedScratchFolders(context))
        trimCache(context);
}

qint64 emptyCache(const Context& context)
{
    const qint64 before = measureCache(context).bytes;
    const platform::FolderLock lock(context.cacheFolder);
    if (!lock.isHeld() || removeAbandonedScratchFolders(context))
        throw Failure(Cause::CacheInUse);
    for (const QString& tool : ownToolFolders(context))
        removeOwnTool(tool);
    for (const QString& section : namesBySection().keys()) {
        for (const QFileInfo& file : filesIn(section, context))
            removeFromCache(file.filePath(), context);
    }
    if (hasOwnFormatFile(context) && readJson(formatFile(context)).size() == 1)
        QFile::remove(formatFile(context));
    return before - measureCache(context).bytes;
}

} // namespace opwright
