#include "transaction.h"

#include "core/base/files.h"
#include "core/formats/distributions.h"
#include "core/model/failure.h"
#include "journal_folders.h"

#include <QDir>

namespace opwright {
namespace {

/// Clears the way for a new "last". A fix goes on top of the others. An install ends the earlier
/// ones of its packages.
void makeWayFor(const Journal& newest, const QString& sitePackages)
{
    const QList<UndoableChange> ended =
        newest.purpose == Journal::Install
            ? endedByInstall(undoableChangesIn(sitePackages), newest.packages())
            : QList<UndoableChange>();
    for (const QString& folder : mapped(ended, &UndoableChange::folder)) {
        const auto journal = Journal::ifReadable(folder);
        const QString kept = setJournalAside(folder);
        if (journal)
            keepOnlyUsersFiles(*journal, kept);
    }
    const QString home = Journal::home(sitePackages);
    const QString last = home + "/last";
    if (Journal::finished(sitePackages).contains(last)) {
        const QStringList earlier = entriesOf(home, "earlier-*");
        const int number = earlier.value(earlier.size() - 1).section('-', -1).toInt() + 1;
        moveJournal(last, home + QString("/earlier-%1").arg(number, 6, 10, QChar('0')));
    } else if (pathExists(last)) {
        setJournalAside(last);
    }
}

} // namespace

void requireSoleAccess(const EnvironmentLock& lock, const Environment& environment)
{
    if (!lock.isHeld())
        throw Failure(Cause::EnvironmentBusy, fact::path(environment.sitePackages));
    if (!environment.history.stamp.isEmpty() &&
        environment.history.stamp != stampOfInstalls(environment))
        throw Failure(Cause::ChangedSinceReview, fact::path(environment.prefix));
}

QStringList bystandersOf(const Journal& journal, const QString& sitePackages)
{
    QMultiMap<QString, QString> present = distributionsIn(sitePackages);
    for (const QString& name : concatenated(journal.swaps + journal.undone, &Swap::distributions))
        present.remove(name);
    return mapped(present, fileNameOf);
}

Transaction::Transaction(Environment environment, const QList<QJsonObject>& choices,
                         Journal::Purpose purpose)
    : m_environment(std::move(environment)),
      m_lock(m_environment.sitePackages), m_journal{.choices = choices, .purpose = purpose}
{
    const QString& packages = m_environment.sitePackages;
    if (m_lock.isHeld() && pathExists(Journal::file(packages, Journal::Open)))
        throw Failure(Cause::InstallInterrupted);
    requireSoleAccess(m_lock, m_environment);
    // What a run left that was killed before it changed anything.
    discardJournal(Journal::folder(packages, Journal::Open));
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

    return prefix;
}

void Transaction::swapIn(const QString& package)
{
    const SwapPlace place{m_environment.sitePackages, swapFolder(m_journal.swaps.size())};
    Swap swap = planSwap(m_environment, place.folder);
    swap.folder = QString::number(swapCount());
    swap.package = package;
    if (swap.incoming.isEmpty())
        throw Failure(Cause::InstallFailedNothing);
    if (const Owners owners = beforeOverwriting ? overwrittenBy(swap, place) : Owners();
        !owners.isEmpty())
        beforeOverwriting(owners);

    // Before the journal, which takes a staged file that is missing for one that has moved.
    platform::flushToDisk(place.folder);
    Journal longer = m_journal;
    longer.swaps << swap;
    longer.bystanders = bystandersOf(longer, place.sitePackages);
    longer.write(Journal::folder(place.sitePackages, Journal::Open));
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
    shorter.bystanders = bystandersOf(shorter, packages);
    if (!shorter.swaps.isEmpty())
        shorter.write(Journal::folder(packages, Journal::Open));
    else if (const QString file = Journal::file(packages, Journal::Open); !QFile::remove(file))
        throw writeError(file);
    m_journal = shorter;
    QDir(folder).removeRecursively();
}

void Transaction::revertTo(qsizetype count)
{
    while (swapCount() > count)
        revertLastSwap();
}

void Transaction::noteProjectJournal(const QString& package, const QString& folder)
{
    const QString& packages = m_environment.sitePackages;
    for (Swap& swap : m_journal.swaps) {
        if (swap.package == package)
            swap.projectJournal = QDir(packages).relativeFilePath(folder);
    }
    m_journal.write(Journal::folder(packages, Journal::Open));
}

void Transaction::commit()
{
    const QString& packages = m_environment.sitePackages;
    if (!hasChanges())
        return;
    m_journal.packagesAfter = packagesFingerprint(packages);
    m_journal.write(Journal::folder(packages, Journal::Open));
    const QString open = Journal::folder(packages, Journal::Open);
    platform::flushToDisk(open);
    makeWayFor(m_journal, packages);
    moveJournal(open, Journal::home(packages) + "/last");
    m_ended = true;
}

void Transaction::undo()
{
    if (!std::exchange(m_ended, true))
        revertOpenJournal(m_journal, m_environment.sitePackages);
}

} // namespace opwright
