#pragma once

#include "core/model/fix.h"
#include "core/model/inventory.h"

#include <QJsonObject>

namespace opwright {

/// Files of an environment that are replaced by staged ones; install/swap.h moves them.
struct Swap {
    // Paths are relative to site-packages, so that they hold in a copy of the environment.
    QStringList outgoing;
    QMap<QString, QString> incoming; ///< Where each is staged, in the swap's own folder.
    QMap<QString, int> oldFolders;   ///< With their POSIX modes.
    QStringList addedFolders;
    QStringList distributions;
    QStringList knownRecords; ///< The fingerprints of those, before and after.
    QStringList checksums; ///< Of each outgoing file, as `checksumOfEntry` gives it. Older journals
                           ///< have none.
};

/// The record of one install or fix, kept with the saved files in site-packages/.opwright: the disk
/// that they came from, and a place that every user of the environment sees.
struct Journal {
    enum Kind { Open, Last };
    enum Purpose { Install, Fix };

    QJsonObject choices;
    QList<Swap> swaps;
    QString packagesAfter; ///< A fingerprint of what was installed when it ended.
    Purpose purpose = Install;
    /// The metadata entries of the packages that it left alone. Older journals have no such list.
    std::optional<QStringList> bystanders;
    QString projectJournal; ///< The folder that undoes its pin, relative to site-packages.

    /// Of the package that it installed; empty if it installed none of that name.
    QString versionOf(const QString& package) const;
    /// Of the package that it was for, once that is in place.
    QString installedName() const;
    /// The last that installed this package, and can still be undone.
    static std::optional<Journal> ofLastInstall(const QString& sitePackages,
                                                const QString& package);

    static QString home(const QString& sitePackages);
    /// The folders of those that can still be undone, the newest first.
    static QStringList finished(const QString& sitePackages);
    /// Those of them that an install makes final: from the install before it on.
    static QStringList endedByInstall(const QString& sitePackages);
    static QString folder(const QString& sitePackages, Kind kind);
    static QString file(const QString& sitePackages, Kind kind);
    /// Nothing if there is none. Throws Failure if it is damaged or newer.
    static std::optional<Journal> read(const QString& folder);
    static std::optional<Journal> ifReadable(const QString& folder);
    void write(const QString& sitePackages, Kind kind = Open) const;
};

/// The right to change an environment.
class EnvironmentLock {
public:
    explicit EnvironmentLock(const QString& sitePackages);
    ~EnvironmentLock();
    Q_DISABLE_COPY_MOVE(EnvironmentLock)

    bool isHeld() const { return m_held; }

private:
    QString m_home;
    std::optional<platform::FolderLock> m_lock;
    bool m_held = false;
};

OpenInstall openInstallIn(const QString& sitePackages);

/// For Environment::stamp.
QString stampOfInstalls(const QString& sitePackages, const QString& package);
QStringList releasesSavedByLastInstall(const QString& sitePackages);
/// A new environment has this file until it is whole.
QString halfMadeMark(const QString& folder);

} // namespace opwright
