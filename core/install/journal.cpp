#include "journal.h"

#include "core/common/files.h"
#include "core/common/stored_file.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QJsonArray>
#include <QThread>

namespace opwright {
namespace {

constexpr int journalFormat = 1;
// Another run may hold the lock only to see whether it is free.
constexpr int lockPatienceMs = 500;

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
    Journal journal{json["choices"].toObject(), {}, json["packages_after"].toString()};
    for (const QJsonValue swap : json["swaps"].toArray())
        journal.swaps << Swap::fromJson(swap);
    const auto isHollow = [](const Swap& swap) { return swap.incoming.isEmpty(); };
    if (journal.swaps.isEmpty() ||
        std::any_of(journal.swaps.begin(), journal.swaps.end(), isHollow))
        throw badInput("stored-file-unreadable", {{"path", file(sitePackages, kind)}});
    return journal;
}

void Journal::write(const QString& sitePackages) const
{
    QJsonArray all;
    for (const Swap& swap : swaps)
        all << swap.toJson();
    writeStored(file(sitePackages, Open), journalFormat,
                {{"choices", choices}, {"swaps", all}, {"packages_after", packagesAfter}});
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

} // namespace opwright
