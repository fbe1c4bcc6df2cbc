#pragma once

#include "core/store/cache.h"

#include <QDateTime>
#include <QDir>
#include <QHash>
#include <QSet>

#include <optional>

namespace opwright {

/// Objects and modules, stored under their key and under the content of the headers that they were
/// compiled with: torch's, Python's, the system's, and whatever CPATH leads to, and the source's
/// own.
///
/// A header is remembered by the name that an #include gives it. Every file of that name on the
/// search path counts, so one that appears earlier on the path is a change too. So is one that a
/// __has_include has asked for in vain.
class ObjectCache {
public:
    struct Item {
        QString key;
        QString output;          ///< In the work folder.
        QStringList includeDirs; ///< The folders that the item's commands search.
    };

    /// `systemDirs` are those that the compiler searches by itself.
    ObjectCache(Host host, const QString& workFolder, QStringList systemDirs);

    /// False if it is missing or damaged, or if one of its headers has changed.
    bool restore(const Item& item);

    /// Notes the headers of an output that was just made: those in the compiler's `rule` for it,
    /// and those of its inputs.
    void noteHeaders(const Item& item, const QString& rule, const QStringList& inputs);

    /// The files that the compiler's `rule` names, and those that would have changed the output by
    /// being there.
    QStringList filesBehind(const Item& item, const QString& rule);

    /// Does nothing unless its headers are known. Throws Failure.
    void store(const Item& item);

    /// Whether that output was restored or stored.
    bool has(const QString& output) const { return m_kept.contains(output); }
    /// The files and folders that decided it.
    QStringList consulted() const { return m_hashes.keys() + m_listings.keys(); }

private:
    /// Nothing if a header was written to during this build, so that it is unclear what was read.
    std::optional<QString> entryName(const Item& item, const QStringList& headers);
    QStringList pathsOf(const QString& header, const QStringList& folders);
    std::optional<QString> hashOfFile(const QString& path);
    CacheEntry entry(const QString& name) const { return {m_host, "objects", name}; }
    bool mayHave(const QString& folder, const QString& name);

    Host m_host;
    QDir m_folder;
    QStringList m_systemDirs;
    QDateTime m_start = QDateTime::currentDateTime();
    QSet<QString> m_kept;
    QSet<QString> m_unpredictable;
    QHash<QString, QStringList> m_askedFor; ///< By the file that asks.
    QHash<QString, QStringList> m_headersByOutput;
    QHash<QString, std::optional<QString>> m_hashes;
    QHash<QString, QSet<QString>> m_listings;
};

} // namespace opwright
