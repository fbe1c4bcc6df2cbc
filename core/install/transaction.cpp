#include "transaction.h"

#include "core/common/files.h"
#include "core/install/kept_files.h"
#include "distributions.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

namespace opwright {
namespace {

void requireHeld(const EnvironmentLock& lock, const QString& sitePackages)
{
    if (!lock.isHeld())
        throw Failure(makeFinding("environment-busy", {{"path", sitePackages}}));
}

void requireUnchanged(const Environment& environment)
{
    if (!environment.stamp.isEmpty() &&
        environment.stamp != stampOfInstalls(environment.sitePackages))
        throw Failure(makeFinding("changed-since-review", {{"path", environment.prefix}}));
}

void renameFolder(const QString& from, const QString& to)
{
    if (!QDir().rename(from, to))
        throw writeFailure(to);
}

/// Renamed first, as a journal with half of its files gone would be reverted wrongly.
void discardJournal(const QString& sitePackages, Journal::Kind kind)
{
    const QString folder = Journal::folder(sitePackages, kind);
    const QString trash = Journal::home(sitePackages) + "/trash";
    QDir(trash).removeRecursively();
    if (QFileInfo::exists(folder))
        renameFolder(folder, trash);
    QDir(trash).removeRecursively();
    QDir().rmdir(Journal::home(sitePackages));
}

/// Returns the journal's new folder.
QString setAside(const QString& sitePackages, Journal::Kind kind)
{
    const QString date = QDateTime::currentDateTime().toString("yyyy-MM-dd-hhmmss");
    QString kept = unusedPath(Journal::home(sitePackages) + "/kept-" + date);
    renameFolder(Journal::folder(sitePackages, kind), kept);
    return kept;
}

std::optional<Journal> lastJournalIfReadable(const QString& sitePackages)
{
    try {
        return Journal::read(sitePackages, Journal::Last);
    } catch (const Failure&) {
        return std::nullopt;
    }
}

void retireLastJournal(const QString& sitePackages)
{
    if (!QFileInfo::exists(Journal::folder(sitePackages, Journal::Last)))
        return;
    const auto journal = lastJournalIfReadable(sitePackages);
    const QString kept = setAside(sitePackages, Journal::Last);
    if (journal)
        keepOnlyUsersFiles(*journal, kept);
}

QString packagesFingerprint(const QString& sitePackages)
{
    QStringList entries;
    for (const QString& path : distributionsIn(sitePackages))
        entries << QFileInfo(path).fileName();
    return hashOf(entries);
}

/// Whether another installer has replaced one of its packages.
bool isOvertaken(const Swap& swap, const QString& sitePackages)
{
    const QStringList now = recordFingerprints(sitePackages, swap.distributions);
    return std::any_of(now.begin(), now.end(),
                       [&](const QString& each) { return !swap.knownRecords.contains(each); });
}

/// Packages that were installed later may need the requirements that came with DeepSpeed.
bool mustStay(const Swap& swap, const Journal& journal, Journal::Kind kind,
              const QString& sitePackages)
{
    return isOvertaken(swap, sitePackages) ||
           (kind == Journal::Last && !swap.distributions.contains("deepspeed") &&
            journal.packagesAfter != packagesFingerprint(sitePackages));
}

void revertOpenJournal(const Journal& journal, const QString& sitePackages)
{
    const QString folder = Journal::folder(sitePackages, Journal::Open);
    bool holdsOldFiles = false;
    for (qsizetype index = journal.swaps.size() - 1; index >= 0; --index) {
        const QString own = folder + '/' + QString::number(index);
        if (QFileInfo::exists(own + ".stays") || isOvertaken(journal.swaps[index], sitePackages))
            holdsOldFiles = holdsOldFiles || !entriesOf(own + "/old").isEmpty();
        else
            journal.swaps[index].revert({sitePackages, own});
    }
    platform::flushToDisk(folder);
    if (holdsOldFiles)
        setAside(sitePackages, Journal::Open);
    discardJournal(sitePackages, Journal::Open);
}

QStringList releasesAmong(const QStringList& paths)
{
    static const QRegularExpression metadata(
        R"(([^/]+?)(?:-(\d[^/-]*)[^/]*)?\.(?:dist-info|egg-info|egg-link)(?:/|$))");
    QStringList releases;
    for (const QString& path : paths) {
        // Not those that a package carries inside itself.
        const auto match = metadata.match(path);
        if (match.hasMatch() && (match.capturedStart() == 0 || path.startsWith("../")))
            releases << (normalisedName(match.captured(1)) + ' ' + match.captured(2)).trimmed();
    }
    releases.removeDuplicates();
    return releases;
}

} // namespace

Transaction::Transaction(Environment environment, const QJsonObject& choices)
    : m_environment(std::move(environment)), m_lock(m_environment.sitePackages), m_journal{choices}
{
    const QString& packages = m_environment.sitePackages;
    requireHeld(m_lock, packages);
    if (QFile::exists(Journal::file(packages, Journal::Open)))
        throw Failure(makeFinding("install-interrupted"));
    requireUnchanged(m_environment);
    // What a run left that was killed before it changed anything.
    discardJournal(packages, Journal::Open);
}

Transaction::~Transaction()
{
    try {
        undo();
    } catch (const Failure&) {
        return;
    }
}

QString Transaction::swapFolder(qsizetype index) const
{
    return Journal::folder(m_environment.sitePackages, Journal::Open) + '/' +
           QString::number(index);
}

QString Transaction::beginStage()
{
    QString prefix = swapFolder(m_journal.swaps.size()) + "/new";
    QDir(prefix).removeRecursively();
    makeFolder(prefix);
    m_lock.showToOtherHosts();
    return prefix;
}

void Transaction::swapIn()
{
    const Swap::Place place{m_environment.sitePackages, swapFolder(m_journal.swaps.size())};
    const Swap swap = planSwap(m_environment, place.folder);
    if (swap.incoming.isEmpty())
        throw Failure(makeFinding("install-failed/nothing"));
    // Before the journal, which takes a staged file that is missing for one that has moved.
    platform::flushToDisk(place.folder);
    Journal longer = m_journal;
    longer.swaps << swap;
    longer.write(place.sitePackages);
    m_journal = longer;
    swap.apply(place);
}

void Transaction::revertLastSwap()
{
    const QString& packages = m_environment.sitePackages;
    Journal shorter = m_journal;
    const Swap swap = shorter.swaps.takeLast();
    const QString folder = swapFolder(shorter.swaps.size());
    swap.revert({packages, folder});
    platform::flushToDisk(folder);
    if (!shorter.swaps.isEmpty())
        shorter.write(packages);
    else if (const QString file = Journal::file(packages, Journal::Open); !QFile::remove(file))
        throw writeFailure(file);
    m_journal = shorter;
    QDir(folder).removeRecursively();
}

void Transaction::commit()
{
    const QString& packages = m_environment.sitePackages;
    if (!hasChanges())
        return;
    m_journal.packagesAfter = packagesFingerprint(packages);
    m_journal.write(packages);
    const QString open = Journal::folder(packages, Journal::Open);
    platform::flushToDisk(open);
    retireLastJournal(packages);
    renameFolder(open, Journal::folder(packages, Journal::Last));
    m_ended = true;
}

void Transaction::undo()
{
    if (!std::exchange(m_ended, true))
        revertOpenJournal(m_journal, m_environment.sitePackages);
}

Rollback planRollback(const QString& sitePackages)
{
    const bool isOpen = QFile::exists(Journal::file(sitePackages, Journal::Open));
    Rollback rollback{isOpen ? Journal::Open : Journal::Last};
    const std::optional<Journal> journal = Journal::read(sitePackages, rollback.kind);
    if (!journal)
        throw Failure(makeFinding("nothing-to-roll-back"));
    for (const Swap& swap : journal->swaps) {
        if (mustStay(swap, *journal, rollback.kind, sitePackages)) {
            rollback.kept += swap.distributions;
        } else {
            rollback.removed += releasesAmong(swap.incoming.keys());
            rollback.restored += releasesAmong(swap.outgoing);
        }
    }
    if (!isOpen && (rollback.removed.isEmpty() || rollback.kept.contains("deepspeed")))
        throw Failure(makeFinding("nothing-to-roll-back/overtaken"));
    return rollback;
}

void rollBack(const Environment& environment)
{
    const QString& sitePackages = environment.sitePackages;
    const EnvironmentLock lock(sitePackages);
    requireHeld(lock, sitePackages);
    requireUnchanged(environment);
    const Journal::Kind kind = planRollback(sitePackages).kind;
    const Journal journal = Journal::read(sitePackages, kind).value_or(Journal());
    if (kind == Journal::Last) {
        const QString last = Journal::folder(sitePackages, kind);
        for (qsizetype index = 0; index < journal.swaps.size(); ++index) {
            const QString mark = last + '/' + QString::number(index) + ".stays";
            QFile::remove(mark);
            if (mustStay(journal.swaps[index], journal, kind, sitePackages))
                writeFile(mark, {});
        }
        // From here on it is an interrupted install, so a kill leaves something that can be undone.
        discardJournal(sitePackages, Journal::Open);
        renameFolder(last, Journal::folder(sitePackages, Journal::Open));
    }
    revertOpenJournal(journal, sitePackages);
}

QString stampOfInstalls(const QString& sitePackages)
{
    QStringList parts = recordFingerprints(sitePackages, {"deepspeed"});
    for (const Journal::Kind kind : {Journal::Open, Journal::Last})
        parts << sha256(readFile(Journal::file(sitePackages, kind)));
    return hashOf(parts << packagesFingerprint(sitePackages));
}

QStringList releasesSavedByLastInstall(const QString& sitePackages)
{
    QStringList releases;
    for (const Swap& swap : lastJournalIfReadable(sitePackages).value_or(Journal()).swaps)
        releases += releasesAmong(swap.outgoing);
    return releases;
}

} // namespace opwright
