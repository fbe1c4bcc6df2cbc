#include "rollback.h"

#include "core/base/json_values.h"
#include "core/formats/distributions.h"
#include "core/packages/recipes.h"
#include "core/projects/project_change.h"
#include "journal_folders.h"
#include "transaction.h"

#include <QDir>

namespace opwright {
namespace {

/// The journal of an interrupted change comes first. Otherwise it is that of the package's last
/// install, or the last of all.
QString folderToUndo(const Environment& environment, const QString& package)
{
    const QString& packages = environment.sitePackages;
    if (pathExists(Journal::file(packages, Journal::Open))) {
        if (!package.isEmpty())
            throw Failure(Cause::InstallInterrupted, fact::python(environment.python));
        return Journal::folder(packages, Journal::Open);
    }
    if (package.isEmpty())
        return Journal::folder(packages, Journal::Last);
    QString folder = Journal::ofLastInstall(packages, package);
    if (folder.isEmpty())
        throw Failure(Cause::NothingToRollBackPackage,
                      fact::name(package) + fact::found(environment.history.undoablePackages()));
    return folder;
}

class Undoing {
public:
    Undoing(const Environment& environment, const QString& package)
        : m_environment(environment), m_package(package), m_packages(environment.sitePackages),
          m_folder(folderToUndo(environment, package)),
          m_kind(m_folder == Journal::folder(m_packages, Journal::Open) ? Journal::Open
                                                                        : Journal::Last),
          m_journal(Journal::read(m_folder).value_or(Journal()))
    {
        if (m_journal.swaps.isEmpty())
            throw Failure(Cause::NothingToRollBack);
        for (Swap& swap : m_journal.swaps) {
            if (m_kind == Journal::Last)
                adoptReinstall(swap);
        }
        const QStringList now = bystandersOf(m_journal, m_packages);
        m_newcomers = without(now, m_journal.bystanders.value_or(now));
        m_othersChanged = m_journal.bystanders
                              ? *m_journal.bystanders != now
                              : m_kind == Journal::Last &&
                                    m_journal.packagesAfter != packagesFingerprint(m_packages);
        m_isPart = !package.isEmpty() && m_journal.packages().size() > 1;
        // The requirements stay for the install's other packages.
        m_swaps = filtered(m_journal.swaps,
                           [&](const Swap& swap) { return !m_isPart || swap.package == package; });
    }

    Rollback judged() const
    {
        Rollback rollback{.environment = m_environment,
                          .package = m_package,
                          .isOfFix = m_journal.purpose == Journal::Fix,
                          .ofProject = planProjectRollback(projectJournals())};
        QList<Swap> reverted;
        for (const Swap& swap : m_swaps) {
            if (stays(swap)) {
                rollback.kept += swap.distributions;
                continue;
            }
            reverted << swap;
            const auto isThere = [&](const QString& path) {
                return m_kind == Journal::Open || pathExists(m_packages + '/' + path);
            };
            rollback.removed += releasesAmong(filtered(swap.incoming.keys(), isThere));
            rollback.restored += releasesAmong(swap.outgoing);
        }
        const auto isOfPackage = [](const Swap& swap) { return !swap.package.isEmpty(); };
        if (m_kind == Journal::Last &&
            (reverted.isEmpty() || (std::ranges::any_of(m_swaps, isOfPackage) &&
                                    std::ranges::none_of(reverted, isOfPackage))))
            throw Failure(Cause::NothingToRollBackOvertaken);
        for (const Swap& swap : reverted) {
            requireIntact(swap, placeOf(swap));
            if (m_kind == Journal::Last &&
                (m_othersChanged || m_isPart || !rollback.kept.isEmpty())) {
                requireNotNeeded(swap);
                requireWorkable(swap, placeOf(swap), rollback.kept);
            }
        }
        return rollback;
    }

    void carryOut() const
    {
        for (const QString& journal : projectJournals())
            rollBackProject(journal);
        Journal journal = m_journal;
        if (!m_isPart)
            journal.undone.clear();
        if (m_kind == Journal::Last && (m_wasReinstalled || !m_journal.undone.isEmpty()))
            journal.write(m_folder);
        for (const Swap& swap : m_swaps)
            prepare(swap);

        // From here on it is an interrupted change, so a kill leaves something that can be undone.
        const QString open = Journal::folder(m_packages, Journal::Open);
        if (m_kind == Journal::Last)
            discardJournal(open);
        if (m_isPart) {
            // The swap's files stay where they are. Its own journal sees from them that it is
            // undone.
            journal = {.swaps = m_swaps, .purpose = Journal::Fix};
            journal.swaps.first().folder.prepend("../" + fileNameOf(m_folder) + '/');
            journal.write(open);
        } else if (m_kind == Journal::Last) {
            moveJournal(m_folder, open);
        }
        revertOpenJournal(journal, m_packages);
    }

private:
    /// The newest first.
    QStringList projectJournals() const
    {
        QStringList folders;
        for (const Swap& swap : m_swaps) {
            if (!swap.projectJournal.isEmpty() && (m_kind == Journal::Open || !stays(swap)))
                folders.prepend(QDir::cleanPath(QDir(m_packages).filePath(swap.projectJournal)));
        }
        return folders;
    }

    /// Marks a swap that stays. Of any other it drops the saved bytecode that has been altered.
    void prepare(const Swap& swap) const
    {
        const SwapPlace place = placeOf(swap);
        if (stays(swap)) {
            writeFile(stayingMark(place), {});
            return;
        }
        QFile::remove(stayingMark(place));
        for (qsizetype file = 0; file < swap.checksums.size(); ++file) {
            if (isBytecode(swap.outgoing.value(file)) &&
                checksumOfEntry(place.savedPath(file)) != swap.checksums[file])
                QFile::remove(place.savedPath(file));
        }
    }

    /// A project's tool installs the wheel that it keeps once more, with its own notes in the
    /// metadata. It is the same build, as no other has that version.
    void adoptReinstall(Swap& swap)
    {
        const QString version = m_journal.versionOf(swap.package);
        const QString metadata =
            QString("%1-%2.dist-info").arg(QString(swap.package).replace('-', '_'), version);
        const QString staged = swap.incoming.value(metadata + "/METADATA");
        if (!version.contains("+torch") || staged.isEmpty() ||
            !isOvertaken(swap, m_packages, m_kind) ||
            distributionsIn(m_packages).values(swap.package) !=
                QStringList{m_packages + '/' + metadata})
            return;
        m_wasReinstalled = true;
        swap.knownRecords += recordFingerprints(m_packages, {swap.package});
        for (const QFileInfo& file : entriesBelow(m_packages + '/' + metadata)) {
            if (file.isFile())
                swap.incoming[QDir(m_packages).relativeFilePath(file.filePath())] = staged;
        }
    }

    SwapPlace placeOf(const Swap& swap) const { return {m_packages, m_folder + '/' + swap.folder}; }

    bool stays(const Swap& swap) const
    {
        const SwapPlace place = placeOf(swap);
        if (isOvertaken(swap, m_packages, m_kind) ||
            (m_kind == Journal::Open && pathExists(stayingMark(place))))
            return true;
        // Packages that were installed later may need the requirements that came with this one.
        const bool isOfRequirements =
            m_journal.purpose == Journal::Install && swap.package.isEmpty();
        return isOfRequirements && m_othersChanged &&
               (m_kind == Journal::Last || isInPlace(swap, place));
    }

    bool isInPlace(const Swap& swap, const SwapPlace& place) const
    {
        return pathExists(place.folder + "/new") &&
               std::ranges::all_of(swap.incoming.keys(), [&](const QString& path) {
                   return pathExists(m_packages + '/' + path) &&
                          !pathExists(place.folder + '/' + swap.incoming[path]);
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

    /// A later package may have been installed on what a fix added, or on a package that is undone
    /// alone.
    void requireNotNeeded(const Swap& swap) const
    {
        if (m_journal.purpose != Journal::Fix && m_package.isEmpty())
            return;
        const QMap<QString, QString> before = versionsAmong(swap.outgoing);
        const QMultiMap<QString, QString> present = distributionsIn(m_packages);
        for (const QString& name : versionsAmong(m_newcomers).keys() + m_journal.packages()) {
            const QString metadata = present.value(name);
            QList<Demand> demands = demandsInMetadata(metadata + "/METADATA", name);
            for (const QString& needed :
                 stringsOf(readJson(metadata + '/' + savedChoicesName).value("needs")))
                demands << Demand{name, needed};
            for (const Demand& demand : demands) {
                if (name != m_package && swap.distributions.contains(demand.name) &&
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
            }
            for (const Recipe& recipe : recordingRecipes()) {
                if (path != recipe.name + '/' + recipe.record->file || !changed.contains("torch"))
                    continue;
                const auto old =
                    BuildFacts::fromRecord(readText(place.savedPath(index)), *recipe.record);
                if (!old.suits({m_environment.packages["torch"], old.torchCuda}))
                    refuse(recipe.name + ' ' + old.version, "torch " + old.torch, "torch");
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
    QString m_package; ///< The one that is undone alone, if any.
    QString m_packages;
    QString m_folder;
    Journal::Kind m_kind;
    Journal m_journal;
    QList<Swap> m_swaps;     ///< The journal's swaps that are to be undone.
    bool m_isPart = false;   ///< The journal has other packages, which stay.
    QStringList m_newcomers; ///< The metadata entries of what others have added or changed since.
    bool m_othersChanged = false;
    bool m_wasReinstalled = false;
};

} // namespace

Rollback planRollback(const Environment& environment, const QString& package)
{
    return Undoing(environment, package).judged();
}

void removeEnvironment(const Environment& environment, const QStringList& projectJournals)
{
    requireSoleAccess(EnvironmentLock(environment.sitePackages), environment);
    for (const QString& journal : projectJournals)
        rollBackProject(journal);
    const QString mark = halfMadeMark(environment.prefix);
    writeFile(mark, {});
    for (const QString& entry : without(entriesOf(environment.prefix), QStringList{mark}))
        removeEntry(entry);
    removeEntry(environment.prefix);
}

void rollBack(const Environment& environment, const QString& package)
{
    const EnvironmentLock lock(environment.sitePackages);
    requireSoleAccess(lock, environment);
    const Undoing undoing(environment, package);
    undoing.judged();
    undoing.carryOut();
}

} // namespace opwright
