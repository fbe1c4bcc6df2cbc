#include "transaction.h"

#include "core/base/files.h"
#include "core/model/failure.h"
#include "core/runtime/distributions.h"
#include "swap.h"

#include <QDateTime>
#include <QDir>

namespace opwright {
namespace {

void requireHeld(const EnvironmentLock& lock, const QString& sitePackages)
{
    if (!lock.isHeld())
        throw Failure(Cause::EnvironmentBusy, fact::path(sitePackages));
}

void requireUnchanged(const Environment& environment)
{
    if (!environment.stamp.isEmpty() &&
        environment.stamp != stampOfInstalls(environment.sitePackages, environment.package))
        throw Failure(Cause::ChangedSinceReview, fact::path(environment.prefix));
}

void renameFolder(const QString& from, const QString& to)
{
    if (QFileInfo::exists(to) || renameEntry(from, to))
        throw writeError(to);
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

void retireLastJournal(const QString& sitePackages)
{
    if (!QFileInfo::exists(Journal::folder(sitePackages, Journal::Last)))
        return;
    const auto journal = Journal::lastIfReadable(sitePackages);
    const QString kept = setAside(sitePackages, Journal::Last);
    if (journal)
        keepOnlyUsersFiles(*journal, kept);
}

/// Whether another installer has replaced one of its packages.
bool isOvertaken(const Swap& swap, const QString& sitePackages)
{
    const QStringList now = recordFingerprints(sitePackages, swap.distributions);
    return std::ranges::any_of(
        now, [&](const QString& each) { return !swap.knownRecords.contains(each); });
}

/// Packages that were installed later may need the requirements that came with the package.
bool mustStay(const Swap& swap, const Journal& journal, Journal::Kind kind,
              const Environment& environment)
{
    return isOvertaken(swap, environment.sitePackages) ||
           (kind == Journal::Last && !swap.distributions.contains(environment.package) &&
            journal.packagesAfter != packagesFingerprint(environment.sitePackages));
}

/// An interrupted install goes before the last one.
Journal::Kind journalToUndo(const QString& sitePackages)
{
    return QFile::exists(Journal::file(sitePackages, Journal::Open)) ? Journal::Open
                                                                     : Journal::Last;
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
            revertSwap(journal.swaps[index], {sitePackages, own});
    }
    platform::flushToDisk(folder);
    if (holdsOldFiles)
        setAside(sitePackages, Journal::Open);
    discardJournal(sitePackages, Journal::Open);
}

} // namespace

Transaction::Transaction(Environment environment, const QJsonObject& choices)
    : m_environment(std::move(environment)), m_lock(m_environment.sitePackages), m_journal{choices}
{
    const QString& packages = m_environment.sitePackages;
    requireHeld(m_lock, packages);
    if (QFile::exists(Journal::file(packages, Journal::Open)))
        throw Failure(Cause::InstallInterrupted);
    requireUnchanged(m_environment);
    // What a run left that was killed before it changed anything.
    discardJournal(packages, Journal::Open);
}

Transaction::~Transaction()
{
    try {
        undo();
    } catch (...) {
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
    const SwapPlace place{m_environment.sitePackages, swapFolder(m_journal.swaps.size())};
    const Swap swap = planSwap(m_environment, place.folder);
    if (swap.incoming.isEmpty())
        throw Failure(Cause::InstallFailedNothing);
    // Before the journal, which takes a staged file that is missing for one that has moved.
    platform::flushToDisk(place.folder);
    Journal longer = m_journal;
    longer.swaps << swap;
    longer.write(place.sitePackages);
    m_journal = longer;
    applySwap(swap, place);
}

void Transaction::revertLastSwap()
{
    const QString& packages = m_environment.sitePackages;
    Journal shorter = m_journal;
    const Swap swap = shorter.swaps.takeLast();
    const QString folder = swapFolder(shorter.swaps.size());
    revertSwap(swap, {packages, folder});
    platform::flushToDisk(folder);
    if (!shorter.swaps.isEmpty())
        shorter.write(packages);
    else if (const QString file = Journal::file(packages, Journal::Open); !QFile::remove(file))
        throw writeError(file);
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

Rollback planRollback(const Environment& environment)
{
    Rollback rollback{environment};
    const Journal::Kind kind = journalToUndo(environment.sitePackages);
    const std::optional<Journal> journal = Journal::read(environment.sitePackages, kind);
    if (!journal)
        throw Failure(Cause::NothingToRollBack);
    for (const Swap& swap : journal->swaps) {
        if (mustStay(swap, *journal, kind, environment)) {
            rollback.kept += swap.distributions;
        } else {
            rollback.removed += releasesAmong(swap.incoming.keys());
            rollback.restored += releasesAmong(swap.outgoing);
        }
    }
    if (kind == Journal::Last &&
        (rollback.removed.isEmpty() || rollback.kept.contains(environment.package)))
        throw Failure(Cause::NothingToRollBackOvertaken);
    return rollback;
}

void rollBack(const Environment& environment)
{
    const QString& sitePackages = environment.sitePackages;
    const EnvironmentLock lock(sitePackages);
    requireHeld(lock, sitePackages);
    requireUnchanged(environment);
    planRollback(environment); // For its refusals.
    const Journal::Kind kind = journalToUndo(sitePackages);
    const Journal journal = Journal::read(sitePackages, kind).value_or(Journal());
    if (kind == Journal::Last) {
        const QString last = Journal::folder(sitePackages, kind);
        for (qsizetype index = 0; index < journal.swaps.size(); ++index) {
            const QString mark = last + '/' + QString::number(index) + ".stays";
            QFile::remove(mark);
            if (mustStay(journal.swaps[index], journal, kind, environment))
                writeFile(mark, {});
        }
        // From here on it is an interrupted install, so a kill leaves something that can be undone.
        discardJournal(sitePackages, Journal::Open);
        renameFolder(last, Journal::folder(sitePackages, Journal::Open));
    }
    revertOpenJournal(journal, sitePackages);
}

} // namespace opwright
