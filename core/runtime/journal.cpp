#include "journal.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/lists.h"
#include "distributions.h"
#include "storage.h"

#include <QThread>

namespace opwright {
namespace {

constexpr int journalFormat = 1;
// Another run may hold the lock only to see whether it is free.
constexpr int lockPatienceMs = 500;

QJsonObject jsonOf(const Swap& swap)
{
    return {{"outgoing", arrayOf(swap.outgoing)},
            {"incoming", objectOf(swap.incoming)},
            {"old_folders", objectOf(swap.oldFolders)},
            {"added_folders", arrayOf(swap.addedFolders)},
            {"distributions", arrayOf(swap.distributions)},
            {"known_records", arrayOf(swap.knownRecords)}};
}

Swap swapFrom(const QJsonValue& json)
{
    Swap swap{.outgoing = stringsOf(json["outgoing"]),
              .addedFolders = stringsOf(json["added_folders"]),
              .distributions = stringsOf(json["distributions"]),
              .knownRecords = stringsOf(json["known_records"])};
    swap.incoming = pairsOf(json["incoming"]);
    for (const QString& path : json["old_folders"].toObject().keys())
        swap.oldFolders[path] = json["old_folders"][path].toInt();
    return swap;
}

} // namespace

QString Journal::home(const QString& sitePackages)
{
    return sitePackages + "/.opwright";
}

QString Journal::folder(const QString& sitePackages, Kind kind)
{
    return home(sitePackages) + (kind == Open ? "/open" : "/last");
}

QString Journal::file(const QString& sitePackages, Kind kind)
{
    return folder(sitePackages, kind) + "/journal.json";
}

std::optional<Journal> Journal::read(const QString& sitePackages, Kind kind)
{
    const QJsonObject json = readStored(file(sitePackages, kind), journalFormat);
    if (json.isEmpty())
        return std::nullopt;
    Journal journal{json["choices"].toObject(), mapped(json["swaps"].toArray(), swapFrom),
                    json["packages_after"].toString()};
    const auto isHollow = [](const Swap& swap) { return swap.incoming.isEmpty(); };
    if (journal.swaps.isEmpty() || std::ranges::any_of(journal.swaps, isHollow))
        throw badInput(Cause::StoredFileUnreadable, fact::path(file(sitePackages, kind)));
    return journal;
}

std::optional<Journal> Journal::lastIfReadable(const QString& sitePackages)
{
    try {
        return read(sitePackages, Last);
    } catch (const Failure&) {
        return std::nullopt;
    }
}

void Journal::write(const QString& sitePackages) const
{
    writeStored(file(sitePackages, Open), journalFormat,
                {{"choices", choices},
                 {"swaps", arrayOf(swaps, jsonOf)},
                 {"packages_after", packagesAfter}});
}

EnvironmentLock::EnvironmentLock(const QString& sitePackages)
    : m_marker(Journal::folder(sitePackages, Journal::Open) + "/lock")
{
    for (const QDeadlineTimer patience(lockPatienceMs); !m_held && !patience.hasExpired();) {
        m_held = m_lock.emplace(sitePackages).isHeld() && m_lock->extendTo(m_marker);
        if (!m_held)
            QThread::msleep(20);
    }
}

void EnvironmentLock::showToOtherHosts()
{
    if (QFile marker(m_marker); marker.open(QIODevice::NewOnly))
        m_lock->extendTo(m_marker);
}

OpenInstall openInstallIn(const QString& sitePackages)
{
    const auto isOpen = [&] { return QFile::exists(Journal::file(sitePackages, Journal::Open)); };
    if (!isOpen())
        return OpenInstall::None;
    if (!EnvironmentLock(sitePackages).isHeld())
        return OpenInstall::Running;
    return isOpen() ? OpenInstall::Interrupted : OpenInstall::None;
}

QString stampOfInstalls(const QString& sitePackages, const QString& package)
{
    QStringList parts = recordFingerprints(sitePackages, {package});
    for (const Journal::Kind kind : {Journal::Open, Journal::Last})
        parts << sha256(readFile(Journal::file(sitePackages, kind)));
    return hashOf(parts << packagesFingerprint(sitePackages));
}

QStringList releasesSavedByLastInstall(const QString& sitePackages)
{
    return concatenated(Journal::lastIfReadable(sitePackages).value_or(Journal()).swaps,
                        [](const Swap& swap) { return releasesAmong(swap.outgoing); });
}

QString halfMadeMark(const QString& folder)
{
    return folder + "/.opwright-unfinished";
}

} // namespace opwright
