#include "core/base/files.h"
#include "core/base/text.h"
#include "core/formats/distributions.h"
#include "core/model/project.h"
#include "swap.h"

#include <QDir>
#include <QSet>

namespace opwright {
namespace {

/// What the saved files say about the package among them, if Opwright installed that.
struct OwnInstall {
    QString metadata;
    QSet<QString> hashes;

    bool made(const QString& path, const QString& saved) const
    {
        if (metadata.isEmpty() || QFileInfo(saved).isSymbolicLink())
            return false;
        return path.startsWith(metadata) || hashes.contains(recordedHashOf(saved));
    }
};

OwnInstall ownInstallIn(const Swap& swap, const SwapPlace& place)
{
    const QString choices = swap.outgoing.filter(".dist-info/" + savedChoicesName).value(0);
    OwnInstall install{choices.chopped(choices.isEmpty() ? 0 : savedChoicesName.size())};

    const QString record =
        readFile(place.savedPath(swap.outgoing.indexOf(install.metadata + "RECORD")));
    for (const QString& hash : allCaptured(record, R"(,sha256=([\w-]+),)"))
        install.hashes << hash;
    return install;
}

} // namespace

void keepOnlyUsersFiles(const Journal& journal, const QString& folder)
{
    static const QRegularExpression upwards(R"(^(\.\./)+)");

    bool allMoved = true;
    for (const Swap& swap : journal.swaps) {
        const SwapPlace place{.folder = folder + '/' + swap.folder};
        const OwnInstall own = ownInstallIn(swap, place);
        for (qsizetype index = 0; index < swap.outgoing.size(); ++index) {
            const QString& path = swap.outgoing[index];
            const QString saved = place.savedPath(index);
            if (isBytecode(path) || own.made(path, saved))
                continue;
            const QString named = folder + "/files/" + QString(path).remove(upwards);
            allMoved = QDir().mkpath(parentOf(named)) && QDir().rename(saved, named) && allMoved;
        }
    }
    // A file that could not be moved is still to be found through the journal.
    if (!allMoved)
        return;
    for (const QString& entry : entriesOf(folder)) {
        if (entry != folder + "/files")
            removeEntry(entry);
    }
    QDir().rmdir(folder);
}

} // namespace opwright
