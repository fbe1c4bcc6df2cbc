#include "core/base/files.h"
#include "core/runtime/distributions.h"
#include "journal_folders.h"
#include "project_change.h"
#include "transaction.h"

#include <QDir>

namespace opwright {
namespace {

/// Of an interrupted change, or else of the last one.
class Undoing {
public:
    Undoing(const Environment& environment, const Package& package)
        : m_environment(environment), m_package(package), m_packages(environment.sitePackages),
          m_kind(QFile::exists(Journal::file(m_packages, Journal::Open)) ? Journal::Open
                                                                         : Journal::Last),
          m_folder(Journal::folder(m_packages, m_kind)),
          m_journal(Journal::read(m_folder).value_or(Journal()))
    {
        if (m_journal.swaps.isEmpty())
            throw Failure(Cause::NothingToRollBack);
        if (const QString name = m_journal.installedName(); !name.isEmpty())
            m_name = name;
        if (m_kind == Journal::Last)
            adoptReinstall();
        const QStringList now = bystandersOf(m_journal, m_packages);
        m_newcomers = filtered(now, [&](const QString& entry) {
            return !m_journal.bystanders.value_or(now).contains(entry);
        });
        m_othersChanged = m_journal.bystanders
                              ? *m_journal.bystanders != now
                              : m_kind == Journal::Last &&
                                    m_journal.packagesAfter != packagesFingerprint(m_packages);
    }

    Rollback judged() const
    {
        Rollback rollback{.environment = m_environment,
                          .isOfFix = m_journal.purpose == Journal::Fix};
        if (!m_journal.projectJournal.isEmpty())
            rollback.ofProject = planProjectRollback(projectJournal());
        QList<qsizetype> reverted;
        for (qsizetype index = 0; index < m_journal.swaps.size(); ++index) {
            const Swap& swap = m_journal.swaps[index];
            if (stays(index)) {
                rollback.kept += swap.distributions;
                continue;
            }
            reverted << index;
            const auto isThere = [&](const QString& path) {
                return m_kind == Journal::Open || QFile::exists(m_packages + '/' + path);
            };
            rollback.removed += releasesAmong(filtered(swap.incoming.keys(), isThere));
            rollback.restored += releasesAmong(swap.outgoing);
        }
        if (m_kind == Journal::Last && (reverted.isEmpty() || rollback.kept.contains(m_name)))
            throw Failure(Cause::NothingToRollBackOvertaken);
        for (const qsizetype index : reverted) {
            requireIntact(m_journal.swaps[index], placeOf(index));
            if (m_kind == Journal::Last && (m_othersChanged || !rollback.kept.isEmpty())) {
                requireNotNeeded(m_journal.swaps[index]);
                requireWorkable(m_journal.swaps[index], placeOf(index), rollback.kept);
            }
        }
        return rollback;
    }

    void carryOut() const
    {
        if (!m_journal.projectJournal.isEmpty())
            rollBackProject(projectJournal());
        if (m_wasReinstalled)
            m_journal.write(m_packages, Journal::Last);
        for (qsizetype index = 0; index < m_journal.swaps.size(); ++index) {
            const Swap& swap = m_journal.swaps[index];
            const SwapPlace place = placeOf(index);
            if (stays(index)) {
                writeFile(stayingMark(place), {});
                continue;
            }
            QFile::remove(stayingMark(place));
            for (qsizetype file = 0; file < swap.checksums.size(); ++file) {
                if (isBytecode(swap.outgoing.value(file)) &&
                    checksumOfEntry(place.savedPath(file)) != swap.checksums[file])
                    QFile::remove(place.savedPath(file));
            }
        }
        if (m_kind == Journal::Last) {
            // From here on it is an interrupted change, so a kill leaves something that can be
            // undone.
            const QString open = Journal::folder(m_packages, Journal::Open);
            discardJournal(open);
            moveJournal(m_folder, open);
        }
        revertOpenJournal(m_journal, m_packages);
    }

private:
    QString projectJournal() const
    {
        return QDir::cleanPath(QDir(m_packages).filePath(m_journal.projectJournal));
    }

    /// A project's tool installs the wheel that it keeps once more, with its own notes in the
    /// metadata. It is the same build, as no other has that version.
    void adoptReinstall()
    {
        const QString version = m_journal.versionOf(m_name);
        const QString metadata =
            QString("%1-%2.dist-info").arg(QString(m_name).replace('-', '_'), version);
        Swap& swap = m_journal.swaps.last();
        const QString staged = swap.incoming.value(metadata + "/METADATA");
        m_wasReinstalled =
            version.contains("+torch") && !staged.isEmpty() &&
            isOvertaken(swap, m_packages, m_kind) &&
            distributionsIn(m_packages).values(m_name) == QStringList{m_packages + '/' + metadata};
        if (!m_wasReinstalled)
            return;
        swap.knownRecords += recordFingerprints(m_packages, {m_name});
        for (const QFileInfo& file : entriesBelow(m_packages + '/' + metadata)) {
            if (file.isFile())
                swap.incoming[QDir(m_packages).relativeFilePath(file.filePath())] = staged;
        }
    }

    SwapPlace placeOf(qsizetype index) const
    {
        return {m_packages, m_folder + '/' + QString::number(index)};
    }

    bool stays(qsizetype index) const
    {
        const Swap& swap = m_journal.swaps[index];
        const SwapPlace place = placeOf(index);
        if (isOvertaken(swap, m_packages, m_kind) ||
            (m_kind == Journal::Open && QFile::exists(stayingMark(place))))
            return true;
        // Packages that were installed later may need the requirements that came with this one.
        const bool isOfRequirements =
            m_journal.purpose == Journal::Install && !swap.distributions.contains(m_name);
        return isOfRequirements && m_othersChanged &&
               (m_kind == Journal::Last || isInPlace(swap, place));
    }

    bool isInPlace(const Swap& swap, const SwapPlace& place) const
    {
        return QFile::exists(place.folder + "/new") &&
               std::ranges::all_of(swap.incoming.keys(), [&](const QString& path) {
                   return QFile::exists(m_packages + '/' + path) &&
                          !QFile::exists(place.folder + '/' + swap.incoming[path]);
               });
    }

    /// Python makes bytecode again, so that may be missing.
    void requireIntact(const Swap& swap, const SwapPlace& place) const
    {
        QStringList damaged;
        for (qsizetype index = 0; index < swap.outgoing.size(); ++index) {
            const QString& path = swap.outgoing[index];
            if (isBytecode(path))
                continue;
            QString found = checksumOfEntry(place.savedPath(index));
            // In an interrupted change it may not have left yet, or be back already.
            if (found.isEmpty() && m_kind == Journal::Open)
                found = checksumOfEntry(m_packages + '/' + path);
            if (found.isEmpty() || found != swap.checksums.value(index, found))
                damaged << path;
        }
        if (!damaged.isEmpty())
            throw Failure(Cause::RollbackRefusedDamaged,
                          fact::failed(static_cast<int>(damaged.size())) +
                              fact::name(damaged.first()) + fact::path(m_folder) +
                              fact::python(m_environment.python));
    }

    /// What a fix added may be what a later package was installed on.
    void requireNotNeeded(const Swap& swap) const
    {
        const QMap<QString, QString> before = versionsAmong(swap.outgoing);
        for (const QString& entry :
             m_journal.purpose == Journal::Fix ? m_newcomers : QStringList()) {
            for (const Demand& demand : demandsInMetadata(m_packages + '/' + entry + "/METADATA",
                                                          entry.section('-', 0, 0))) {
                if (swap.distributions.contains(demand.name) &&
                    (!before.contains(demand.name) ||
                     !satisfies(before[demand.name], demand.specifier)))
                    throw Failure(Cause::RollbackRefusedNeeded,
                                  fact::package(demand.by) + fact::needed(demand.requirement()));
            }
        }
    }

    /// The saved packages worked with what was installed then.
    void requireWorkable(const Swap& swap, const SwapPlace& place, const QStringList& kept) const
    {
        const QStringList changed = versionsAmong(m_newcomers).keys() + kept;
        const auto refuse = [&](const QString& release, const QString& needed,
                                const QString& name) {
            throw Failure(Cause::RollbackRefusedUnsuitable,
                          fact::package(release) + fact::needed(needed) +
                              fact::here(name + ' ' + m_environment.packages[name]) +
                              fact::path(m_folder));
        };
        for (qsizetype index = 0; index < swap.outgoing.size(); ++index) {
            const QString& path = swap.outgoing[index];
            if (path.endsWith(".dist-info/METADATA") && path.count('/') == 1) {
                for (const Demand& demand :
                     demandsInMetadata(place.savedPath(index), releasesAmong({path}).value(0))) {
                    if (changed.contains(demand.name) &&
                        !satisfies(m_environment.packages[demand.name], demand.specifier))
                        refuse(demand.by, demand.requirement(), demand.name);
                }
            } else if (path == m_name + '/' + m_package.record.file && changed.contains("torch")) {
                const InstalledPackage old = m_package.readRecord(readText(place.savedPath(index)));
                if (!old.suits({m_environment.packages["torch"], old.torchCuda}))
                    refuse(m_name + ' ' + old.version, "torch " + old.torch, "torch");
            }
        }
    }

    static QMap<QString, QString> versionsAmong(const QStringList& paths)
    {
        QMap<QString, QString> versions;
        for (const QString& release : releasesAmong(paths))
            versions[release.section(' ', 0, 0)] = release.section(' ', 1);
        return versions;
    }

    const Environment& m_environment;
    const Package& m_package;
    QString m_name = m_package.name; ///< Of the one that it installed.
    QString m_packages;
    Journal::Kind m_kind;
    QString m_folder;
    Journal m_journal;
    QStringList m_newcomers; ///< The metadata entries of what others have added or changed since.
    bool m_othersChanged = false;
    bool m_wasReinstalled = false;
};

} // namespace

Rollback planRollback(const Environment& environment, const Package& package)
{
    return Undoing(environment, package).judged();
}

void rollBack(const Environment& environment, const Package& package)
{
    const EnvironmentLock lock(environment.sitePackages);
    requireSoleAccess(lock, environment);
    const Undoing undoing(environment, package);
    undoing.judged();
    undoing.carryOut();
}

} // namespace opwright
