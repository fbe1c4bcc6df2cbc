#include "environment.h"

namespace opwright {

QList<UndoableChange> endedByInstall(const QList<UndoableChange>& changes, QStringList packages)
{
    QList<UndoableChange> ended;
    bool endsLaterInstall = false;
    for (const UndoableChange& change : changes) {
        if (!change.isFix)
            endsLaterInstall = without(change.packages, packages).isEmpty();
        if (endsLaterInstall)
            ended << change;
        packages += change.packages;
    }
    return ended;
}

const FolderAhead* Environment::shadowOf(const QString& name) const
{
    return firstWhere(foldersAhead,
                      [&](const FolderAhead& each) { return each.packages.contains(name); });
}

const FolderAhead* Environment::shadowOfFiles(const QString& name) const
{
    return firstWhere(foldersAhead,
                      [&](const FolderAhead& each) { return each.packageFolders.contains(name); });
}

std::optional<InstalledPackage> Environment::installedAs(const QString& name) const
{
    if (!installed.contains(name) && !packages.contains(name))
        return std::nullopt;
    return installed.value(name, {{packages[name]}, name, name});
}

bool Environment::owns(const InstalledPackage& copy) const
{
    const QString parent = copy.folder.section('/', 0, -2);
    if (const FolderAhead* shadow = shadowOfFiles(copy.name); shadow && shadow->path == parent)
        return false;
    return parent.isEmpty() || copy.isEditable() || parent.startsWith(prefix + '/');
}

} // namespace opwright
