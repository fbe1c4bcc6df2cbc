#include "journal_folders.h"

#include "core/base/files.h"
#include "core/formats/distributions.h"

#include <QDateTime>
#include <QDir>

#include <filesystem>

namespace opwright {

void moveJournal(const QString& from, const QString& to)
{
    namespace fs = std::filesystem;
    if (pathExists(to))
        throw writeError(to);
    std::error_code error = renameEntry(from, to);
    // overlayfs cannot rename a folder of a container's image.
    if (error == std::errc::cross_device_link) {
        const QString partial = parentOf(to) + "/partial";
        QDir(partial).removeRecursively();
        fs::copy(from.toStdU16String(), partial.toStdU16String(),
                 fs::copy_options::recursive | fs::copy_options::copy_symlinks |
                     fs::copy_options::create_hard_links,
                 error);
        error = error ? error : renameEntry(partial, to);
        if (!error)
            discardJournal(from);
    }
    if (error)
        throw writeError(to);
}

QString setJournalAside(const QString& folder)
{
    QString kept = unusedPath(parentOf(folder) + "/kept-" +
                              QDateTime::currentDateTime().toString("yyyy-MM-dd-hhmmss"));
    moveJournal(folder, kept);
    return kept;
}

QString stayingMark(const SwapPlace& place)
{
    return place.folder + ".stays";
}

bool isOvertaken(const Swap& swap, const QString& sitePackages, Journal::Kind kind)
{
    const QStringList known =
        swap.incoming.keys() + (kind == Journal::Open ? swap.outgoing : QStringList());
    const QMultiMap<QString, QString> present = distributionsIn(sitePackages);
    const auto isForeign = [&](const QString& metadata) {
        const QString name = fileNameOf(metadata);
        return std::ranges::none_of(known, [&](const QString& path) {
            return path == name || path.startsWith(name + '/');
        });
    };
    const auto entriesNamed = [&](const QString& name) { return present.values(name); };
    return std::ranges::any_of(concatenated(swap.distributions, entriesNamed), isForeign) ||
           !without(recordFingerprints(sitePackages, swap.distributions), swap.knownRecords)
                .isEmpty();
}

void revertOpenJournal(const Journal& journal, const QString& sitePackages)
{
    const QString folder = Journal::folder(sitePackages, Journal::Open);
    bool holdsOldFiles = false;
    for (qsizetype index = journal.swaps.size() - 1; index >= 0; --index) {
        const SwapPlace place{sitePackages, folder + '/' + journal.swaps[index].folder};
        if (pathExists(stayingMark(place)) ||
            isOvertaken(journal.swaps[index], sitePackages, Journal::Open))
            holdsOldFiles = holdsOldFiles || !entriesOf(place.folder + "/old").isEmpty();
        else
            revertSwap(journal.swaps[index], place);
    }
    platform::flushToDisk(folder);
    if (holdsOldFiles)
        setJournalAside(folder);
    discardJournal(folder);
}

} // namespace opwright
