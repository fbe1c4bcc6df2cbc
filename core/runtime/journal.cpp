#include "journal.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/model/project.h"
#include "distributions.h"
#include "storage.h"

#include <QDir>
#include <QThread>

namespace opwright {
namespace {

constexpr int journalFormat = 1;
constexpr QLatin1StringView fileName("/journal.json");
// Another run may hold the lock only to see whether it is free.
constexpr int lockPatienceMs = 500;

QJsonObject jsonOf(const Swap& swap)
{
    return {{"outgoing", arrayOf(swap.outgoing)},
            {"incoming", objectOf(swap.incoming)},
            {"old_folders", objectOf(swap.oldFolders)},
            {"added_folders", arrayOf(swap.addedFolders)},
            {"distributions", arrayOf(swap.distributions)},
            {"known_records", arrayOf(swap.knownRecords)},
            {"checksums", arrayOf(swap.checksums)}};
}

Swap swapFrom(const QJsonValue& json)
{
    Swap swap{.outgoing = stringsOf(json["outgoing"]),
              .addedFolders = stringsOf(json["added_folders"]),
              .distributions = stringsOf(json["distributions"]),
              .knownRecords = stringsOf(json["known_records"]),
              .checksums = stringsOf(json["checksums"])};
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

QStringList Journal::finished(const QString& sitePackages)
{
    QStringList folders = entriesOf(home(sitePackages), "earlier-*")
                          << home(sitePackages) + "/last";
    std::reverse(folders.begin(), folders.end());
    return filtered(folders,
                    [](const QString& folder) { return QFile::exists(folder + fileName); });
}

QStringList Journal::endedByInstall(const QString& sitePackages)
{
    QStringList folders = finished(sitePackages);
    while (!folders.isEmpty() && ifReadable(folders.first()).value_or(Journal()).purpose == Fix)
        folders.removeFirst();
    return folders;
}

QString Journal::folder(const QString& sitePackages, Kind kind)
{
    return kind == Open ? home(sitePackages) + "/open"
                        : finished(sitePackages).value(0, home(sitePackages) + "/last");
}

QString Journal::file(const QString& sitePackages, Kind kind)
{
    return folder(sitePackages, kind) + fileName;
}

std::optional<Journal> Journal::read(const QString& folder)
{
    const QJsonObject json = readStored(folder + fileName, journalFormat);
    if (json.isEmpty())
        return std::nullopt;
    Journal journal{json["choices"].toObject(), mapped(json["swaps"].toArray(), swapFrom),
                    json["packages_after"].toString(), json["is_fix"].toBool() ? Fix : Install};
    if (json.contains("bystanders"))
        journal.bystanders = stringsOf(json["bystanders"]);
    journal.projectJournal = json["project_journal"].toString();
    const auto isHollow = [](const Swap& swap) { return swap.incoming.isEmpty(); };
    if (journal.swaps.isEmpty() || std::ranges::any_of(journal.swaps, isHollow))
        throw badInput(Cause::StoredFileUnreadable, fact::path(folder + fileName));
    return journal;
}

std::optional<Journal> Journal::ifReadable(const QString& folder)
{
    try {
        return read(folder);
    } catch (const Failure&) {
        return std::nullopt;
    }
}

QString Journal::versionOf(const QString& package) const
{
    const auto incoming = [](const Swap& swap) { return swap.incoming.keys().filter("/METADATA"); };
    return captured(releasesAmong(concatenated(swaps, incoming)).join('\n'),
                    '^' + package + " (.+)");
}

QString Journal::installedName() const
{
    const auto ofChoices = [](const Swap& swap) {
        return swap.incoming.keys().filter(".dist-info/" + savedChoicesName);
    };
    return releasesAmong(concatenated(swaps, ofChoices)).value(0).section(' ', 0, 0);
}

std::optional<Journal> Journal::ofLastInstall(const QString& sitePackages, const QString& package)
{
    for (const QString& folder : finished(sitePackages)) {
        if (auto journal = ifReadable(folder);
            journal && journal->purpose == Install && !journal->versionOf(package).isEmpty())
            return journal;
    }
    return std::nullopt;
}

void Journal::write(const QString& sitePackages, Kind kind) const
{
    writeStored(file(sitePackages, kind), journalFormat,
                {{"choices", choices},
                 {"swaps", arrayOf(swaps, jsonOf)},
                 {"packages_after", packagesAfter},
                 {"is_fix", purpose == Fix},
                 {"project_journal", projectJournal},
                 {"bystanders", arrayOf(bystanders.value_or(QStringList()))}});
}

EnvironmentLock::EnvironmentLock(const QString& sitePackages) : m_home(Journal::home(sitePackages))
{
    const auto take = [&] {
        if (!m_lock.emplace(sitePackages).isHeld())
            return false;
        // Another host may remove the empty folder at any moment.
        const bool hasFolder = QDir().mkpath(m_home);
        return m_lock->extendTo(m_home + "/lock") && (!hasFolder || QFileInfo::exists(m_home));
    };
    for (const QDeadlineTimer patience(lockPatienceMs);
         !(m_held = take()) && !patience.hasExpired();)
        QThread::msleep(20);
}

EnvironmentLock::~EnvironmentLock()
{
    m_lock.reset();
    if (m_held)
        QDir().rmdir(m_home);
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
        parts << sha256OfFile(Journal::file(sitePackages, kind));
    return hashOf(parts << packagesFingerprint(sitePackages));
}

QStringList releasesSavedByLastInstall(const QString& sitePackages)
{
    const auto swapsOf = [](const QString& folder) {
        return Journal::ifReadable(folder).value_or(Journal()).swaps;
    };
    return concatenated(concatenated(Journal::endedByInstall(sitePackages), swapsOf),
                        [](const Swap& swap) { return releasesAmong(swap.outgoing); });
}

QString halfMadeMark(const QString& folder)
{
    return folder + "/.opwright-unfinished";
}

} // namespace opwright
