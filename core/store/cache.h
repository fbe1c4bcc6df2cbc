#pragma once

#include "core/base/host.h"
#include "core/model/results.h"

namespace opwright {

/// One file in the cache, with the checksum that shows whether it is still what was stored.
class CacheEntry {
public:
    CacheEntry(const Host& host, const QString& section, const QString& name);

    QString path() const { return m_path; }

    /// False if the entry is missing or damaged.
    bool restore(const QString& destination) const;
    /// Empty if the entry is missing or damaged. Marks it as recently used.
    QByteArray intactContent() const;
    void store(const QByteArray& content) const;

private:
    QString m_path;
};

CacheUsage measureCache(const Context& context);
/// The default: a tenth of that, from 2 to 20 GiB.
qint64 cacheLimitFor(qint64 freeOnDisk);
/// OPWRIGHT_CACHE_LIMIT, such as "500M" or "10G", or the default. Throws Failure if malformed.
qint64 cacheLimit(const Host& host);
/// Removes the least recently used objects, sources and wheels until they fit the limit.
void trimCache(const Context& context);
/// Before a job: checks the format, and trims unless another job may be using the files.
void prepareCache(const Context& context);
/// Removes only what Opwright made, and returns the bytes freed. Throws Failure while a job is
/// running.
qint64 emptyCache(const Context& context);

} // namespace opwright
