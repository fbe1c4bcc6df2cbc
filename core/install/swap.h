#pragma once

#include <QJsonObject>
#include <QMap>
#include <QStringList>

#include <functional>

namespace opwright {

/// Replaces files of an environment by staged ones. It only renames, so it needs no room and keeps
/// the old files as they were. How far it got shows in which files exist, so it can be reverted
/// from any point, and so can an interrupted revert.
///
/// Files move one by one, as overlayfs cannot rename a folder of a container's image.
struct Swap {
    // Paths are relative to site-packages, so that they hold in a copy of the environment.
    QStringList outgoing;
    QMap<QString, QString> incoming; ///< Where each is staged, in the swap's own folder.
    QMap<QString, int> oldFolders;   ///< With their POSIX modes.
    QStringList addedFolders;
    QStringList distributions;
    QStringList knownRecords; ///< The fingerprints of those, before and after.

    struct Place {
        QString sitePackages;
        QString folder; ///< The swap's own, with the staged files in "new".

        /// Where `outgoing[index]` is kept.
        QString savedPath(qsizetype index) const
        {
            return folder + "/old/" + QString::number(index);
        }
    };

    // These throw Failure. `moved` is called after each file.
    void apply(
        const Place& place, const std::function<void()>& moved = [] {}) const;
    void revert(
        const Place& place, const std::function<void()>& moved = [] {}) const;

    QJsonObject toJson() const;
    static Swap fromJson(const QJsonValue& json);
};

/// What Python has compiled from this file; nothing unless it is a .py file.
QStringList bytecodeOf(const QString& source);

} // namespace opwright
