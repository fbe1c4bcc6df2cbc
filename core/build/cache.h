#pragma once

#include <QMap>
#include <QString>

namespace opwright {

/// One file in the cache, with the checksum that shows whether it is still what was stored.
class CacheEntry {
public:
    CacheEntry(const QString& section, const QString& name);

    QString path() const { return m_path; }
    /// Also marks the entry as recently used.
    bool isIntact() const;
    /// Copies `file` in. Throws Failure.
    void store(const QString& file) const;
    /// False if the entry is missing or damaged.
    bool restore(const QString& destination) const;
    /// Empty if the entry is missing or damaged.
    QByteArray intactContent() const;
    void storeContent(const QByteArray& content) const;

private:
    QString m_path;
};

struct CacheUsage {
    QString folder;
    qint64 limit = 0;
    qint64 bytes = 0;
    QMap<QString, qint64> bytesBySection;
};

CacheUsage cacheUsage();
/// OPWRIGHT_CACHE_LIMIT, such as "500M" or "10G", or the default. Throws Failure if malformed.
qint64 cacheLimit();
/// Removes the least recently used objects, sources and wheels until they fit the limit.
void trimCache();
/// Before a job: checks the format, and trims unless another job may be using the files.
void prepareCache();
/// Removes only what Opwright made, and returns the bytes freed. Throws Failure while a job is
/// running.
qint64 clearCache();

} // namespace opwright
