#include "journal.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/formats/distributions.h"
#include "core/model/failure.h"
#include "core/model/fix.h"
#include "core/model/project.h"
#include "stored_file.h"

#include <QDir>
#include <QThread>
#include <filesystem>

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
            {"checksums", arrayOf(swap.checksums)},
            {"folder", swap.folder},
            {"package", swap.package},
            {"project_journal", swap.projectJournal}};
}

Swap swapFrom(const QJsonValue& json)
{
    Swap swap{.outgoing = stringsOf(json["outgoing"]),
              .addedFolders = stringsOf(json["added_folders"]),
              .distributions = stringsOf(json["distributions"]),
              .knownRecords = stringsOf(json["known_records"]),
              .checksums = stringsOf(json["checksums"]),
              .folder = json["folder"].toString(),
              .package = json["package"].toString(),
              .projectJournal = json["project_journal"].toString()};
    swap.incoming = pairsOf(json["incoming"]);
    for (const QString& path : json["old_folders"].toObject().keys())
        swap.oldFolders[path] = json["old_folders"][path].toInt();
    return swap;
}

/// The journals of 0.2.0 and before are for one package. They number their swaps, and do not name
/// it.
void completeOlderJournal(Journal& journal, const QJsonObject& json)
{
    for (qsizetype index = 0; index < journal.swaps.size(); ++index) {
        Swap& swap = journal.swaps[index];
        if (!swap.folder.isEmpty())
            continue;
        swap.folder = QString::number(index);
        const QString name = swap.distributions.value(0);
        const QString release = json["choices"][name].toString();
        if ((!release.isEmpty() && journal.versionOf(name).startsWith(release)) ||
            !swap.incoming.keys().filter(".dist-info/" + savedChoicesName).isEmpty()) {
            swap.package = name;
            swap.projectJournal = json["project_journal"].toString();
        }
    }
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
    return filtered(folders, [](const QString& folder) { return pathExists(folder + fileName); });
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

QString Journal::fingerprintOf(const QString& folder)
{
    return sha256OfFile(folder + fileName);
}

std::optional<Journal> Journal::read(const QString& folder)
{
    const QJsonObject json = readStored(folder + fileName, journalFormat);
    if (json.isEmpty())
        return std::nullopt;
    Journal journal{{json["choices"].toObject()},
                    mapped(json["swaps"].toArray(), swapFrom),
                    json["packages_after"].toString(),
                    json["is_fix"].toBool() ? Fix : Install};
    if (json.contains("bystanders"))
        journal.bystanders = stringsOf(json["bystanders"]);
    for (const QJsonValue more : json["more_choices"].toArray())
        journal.choices << more.toObject();
    completeOlderJournal(journal, json);
    const auto isDamaged = [](const Swap& swap) {
        return swap.incoming.isEmpty() ||
               !swap.folder.contains(QRegularExpression(R"(\A(\.\./\w[\w-]*/)?\d+\z)"));
    };
    if (journal.swaps.isEmpty() || std::ranges::any_of(journal.swaps, isDamaged))
        throw badInput(Cause::StoredFileUnreadable, fact::path(folder + fileName));
    // In an open journal, a revert that has begun is still to be finished.
    const auto isUndone = [&](const Swap& swap) {
        return !folder.endsWith("/open") && pathExists(folder + '/' + swap.folder + "/spent");
    };
    journal.undone = filtered(journal.swaps, isUndone);
    journal.swaps.removeIf(isUndone);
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

QStringList Journal::packages() const
{
    return nonEmpty(mapped(swaps, &Swap::package));
}

QJsonObject Journal::choicesFor(const QString& package) const
{
    const QJsonObject* own =
        firstWhere(choices, [&](const QJsonObject& each) { return each["name"] == package; });
    return own ? *own : choices.value(0);
}

QString Journal::ofLastInstall(const QString& sitePackages, const QString& package)
{
    for (const QString& folder : finished(sitePackages)) {
        if (const auto journal = ifReadable(folder);
            journal && journal->packages().contains(package))
            return folder;
    }
    return {};
}

void Journal::write(const QString& folder) const
{
    writeStored(folder + fileName, journalFormat,
                {{"choices", choices.value(0)},
                 {"more_choices", arrayOf(choices.mid(1))},
                 {"swaps", arrayOf(swaps + undone, jsonOf)},
                 {"packages_after", packagesAfter},
                 {"is_fix", purpose == Fix},
                 {"bystanders", arrayOf(bystanders.value_or(QStringList()))}});
}

EnvironmentLock::EnvironmentLock(const QString& sitePackages) : m_home(Journal::home(sitePackages))
{
    const auto take = [&] {
        if (!m_lock.emplace(sitePackages).isHeld())
            return false;
        // Another host may remove the empty folder at any moment.
        const bool hasFolder = QDir().mkpath(m_home);
        return m_lock->extendTo(m_home + "/lock") && (!hasFolder || pathExists(m_home));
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
    const auto isOpen = [&] { return pathExists(Journal::file(sitePackages, Journal::Open)); };
    if (!isOpen())
        return OpenInstall::None;
    if (!EnvironmentLock(sitePackages).isHeld())
        return OpenInstall::Running;
    return isOpen() ? OpenInstall::Interrupted : OpenInstall::None;
}

QString stampOfInstalls(const Environment& environment)
{
    const QString& sitePackages = environment.sitePackages;
    QStringList parts = recordFingerprints(sitePackages, environment.installed.keys());
    for (const Journal::Kind kind : {Journal::Open, Journal::Last})
        parts << sha256OfFile(Journal::file(sitePackages, kind));
    return hashOf(parts << packagesFingerprint(sitePackages));
}

QList<UndoableChange> undoableChangesIn(const QString& sitePackages)
{
    return mapped(Journal::finished(sitePackages), [](const QString& folder) {
        const Journal journal = Journal::ifReadable(folder).value_or(Journal());
        return UndoableChange{folder, journal.purpose == Journal::Fix, journal.packages(),
                              concatenated(journal.swaps, [](const Swap& swap) {
                                  return releasesAmong(swap.outgoing);
                              })};
    });
}

InstallHistory historyOf(const Environment& environment)
{
    const QString& sitePackages = environment.sitePackages;
    InstallHistory history{openInstallIn(sitePackages), stampOfInstalls(environment),
                           undoableChangesIn(sitePackages)};
    if (history.openInstall != OpenInstall::None)
        return history;
    // By the names of the metadata, as a journal has them.
    QStringList present = releasesAmong(mapped(distributionsIn(sitePackages), fileNameOf));
    QStringList seen;
    for (const UndoableChange& change : history.undoable) {
        const Journal journal = Journal::ifReadable(change.folder).value_or(Journal());
        for (const QString& name : change.packages) {
            if (const QString version = journal.versionOf(name);
                !seen.contains(name) && !present.contains(name + ' ' + version))
                history.replacedBuilds[name] = version;
        }
        seen += change.packages;
    }
    return history;
}

QString halfMadeMark(const QString& folder)
{
    return folder + "/.opwright-unfinished";
}

void discardJournal(const QString& folder)
{
    // First, as a journal with half of its files gone would be reverted wrongly.
    const QString file = folder + "/journal.json";
    if (withPatience(
            [&](std::error_code& error) { std::filesystem::remove(file.toStdU16String(), error); }))
        throw writeError(file);
    QDir(folder).removeRecursively();
}

} // namespace opwright
