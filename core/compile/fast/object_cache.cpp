#include "object_cache.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "source_scan.h"

namespace opwright {
namespace {

/// The names by which the search path leads to this file, or else its own path.
QStringList includeNamesOf(const QString& path, const QStringList& folders)
{
    // A trimmed copy stands for the header that it was made from.
    static const QRegularExpression trimmed(R"(^gen/\w+/(.+))");
    if (path.startsWith("gen/"))
        return trimmed.match(path).capturedTexts().mid(1);
    if (path.startsWith("src/"))
        return {path};
    QStringList names;
    for (const QString& folder : folders) {
        if (path.startsWith(folder) && path.size() > folder.size() && path[folder.size()] == '/')
            names << path.mid(folder.size() + 1);
    }
    return names.isEmpty() ? QStringList{path} : names;
}

/// The assembler does not say which files it has read.
bool dependsOnMoreThanHeaders(const QByteArray& code, bool isOwn)
{
    return code.contains(".incbin") || code.contains("\".include") ||
           (isOwn && (code.contains("__DATE__") || code.contains("__TIME__") ||
                      code.contains("__TIMESTAMP__")));
}

} // namespace

ObjectCache::ObjectCache(Host host, const QString& workFolder, QStringList systemDirs)
    : m_host(std::move(host)), m_folder(workFolder), m_systemDirs(std::move(systemDirs))
{
}

bool ObjectCache::restore(const Item& item)
{
    const QString list = entry(item.key + ".headers").intactContent();
    if (list.isEmpty())
        return false;
    const QStringList headers = list.split('\n', Qt::SkipEmptyParts);
    const auto name = entryName(item, headers);
    if (!name || !entry(*name).restore(m_folder.filePath(item.output)))
        return false;
    m_headersByOutput[item.output] = headers;
    m_kept << item.output;
    return true;
}

void ObjectCache::noteHeaders(const Item& item, const QString& rule, const QStringList& inputs)
{
    QStringList headers;
    for (const QString& input : inputs) {
        if (!m_headersByOutput.contains(input))
            return;
        headers += m_headersByOutput[input];
    }
    const QStringList folders = item.includeDirs + m_systemDirs;
    for (const QString& path : prerequisitesIn(rule)) {
        if (!m_askedFor.contains(path)) {
            const QByteArray code = readFile(m_folder.filePath(path));
            m_askedFor[path] = headersAskedFor(code);
            if (dependsOnMoreThanHeaders(code, path.startsWith("src/")))
                m_unpredictable << path;
        }
        if (m_unpredictable.contains(path))
            return;
        headers += includeNamesOf(QDir::cleanPath(path), folders) + m_askedFor[path];
    }
    headers.removeDuplicates();
    m_headersByOutput[item.output] = headers;
}

QStringList ObjectCache::filesBehind(const Item& item, const QString& rule)
{
    noteHeaders(item, rule, {});
    const QStringList folders = item.includeDirs + m_systemDirs;
    const QStringList read = prerequisitesIn(rule);
    QStringList files = read;
    for (const QString& header : m_headersByOutput.value(item.output))
        files += pathsOf(header, folders);
    // Another machine may have found one of these in a folder that lacks it here.
    for (const QString& path : read) {
        for (const QString& asked : m_askedFor.value(path))
            files += mapped(folders, [&](const QString& folder) { return folder + '/' + asked; });
    }
    return files;
}

void ObjectCache::store(const Item& item)
{
    if (!m_headersByOutput.contains(item.output))
        return;
    const QStringList headers = m_headersByOutput[item.output];
    if (const auto name = entryName(item, headers)) {
        entry(*name).store(readFile(m_folder.filePath(item.output)));
        entry(item.key + ".headers").store(headers.join('\n').toUtf8() + '\n');
        m_kept << item.output;
    }
}

std::optional<QString> ObjectCache::entryName(const Item& item, const QStringList& headers)
{
    const QStringList folders = item.includeDirs + m_systemDirs;
    QStringList parts{item.key};
    for (const QString& header : headers) {
        parts << header;
        for (const QString& path : pathsOf(header, folders)) {
            const auto hash = hashOfFile(path);
            if (!hash)
                return std::nullopt;
            if (!hash->isEmpty())
                parts << *hash;
        }
    }
    return hashOf(parts) + '.' + (item.output.endsWith(".o") ? "o" : "so");
}

QStringList ObjectCache::pathsOf(const QString& header, const QStringList& folders)
{
    QStringList paths{header};
    if (QDir::isRelativePath(header)) {
        const QString first = header.section('/', 0, 0);
        if (first != "ext" && first != "src")
            paths.clear();
        for (const QString& folder : folders) {
            if (mayHave(folder, first))
                paths << folder + '/' + header;
        }
    }
    return paths;
}

std::optional<QString> ObjectCache::hashOfFile(const QString& path)
{
    if (const auto known = m_hashes.constFind(path); known != m_hashes.constEnd())
        return *known;
    const QFileInfo file(m_folder, path);
    if (!file.isFile())
        return m_hashes[path] = QString();
    const QDateTime written = file.lastModified();
    if (written > m_start && written <= QDateTime::currentDateTime())
        return m_hashes[path] = std::nullopt;
    return m_hashes[path] = sha256(readFile(file.filePath()));
}

/// Spares a look at the disk for each of a few thousand headers in each folder.
bool ObjectCache::mayHave(const QString& folder, const QString& name)
{
    if (!m_listings.contains(folder)) {
        const QStringList names =
            QDir(m_folder.filePath(folder)).entryList(QDir::AllEntries, QDir::Unsorted);
        m_listings[folder] = {names.begin(), names.end()};
    }
    return m_listings[folder].contains(name);
}

} // namespace opwright
