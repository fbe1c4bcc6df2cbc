#pragma once

#include "core/base/platform/platform.h"
#include "core/model/environment.h"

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
    /// One for each outgoing file, as `checksumOfEntry` gives it. Older journals have none.
    QStringList checksums;
    QString folder;  ///< Holds the staged and saved files; relative to the journal's folder.
    QString package; ///< The planned package that it installs; empty for requirements.
    /// The folder that undoes the package's pin, relative to site-packages.
    QString projectJournal;
};

/// The record of one install or fix, kept with the saved files in site-packages/.opwright: the disk
/// that they came from, and a place that every user of the environment sees.
struct Journal {
    enum Kind { Open, Last };
    enum Purpose { Install, Fix };

    QList<QJsonObject> choices; ///< One entry for each package that the job was for.
    QList<Swap> swaps;
    QString packagesAfter; ///< A fingerprint of what was installed when it ended.
    Purpose purpose = Install;
    /// The metadata entries of the packages that it left alone. Older journals have no such list.
    std::optional<QStringList> bystanders;
    /// The swaps that `rollback --package` has undone. Their packages are no bystanders either.
    QList<Swap> undone;

    /// The version that the change installed; empty if it installed none of that name.
    QString versionOf(const QString& package) const;
    /// The planned packages that it has put in place.
    QStringList packages() const;
    QJsonObject choicesFor(const QString& package) const;
    /// The folder of the last one that installed this package and can still be undone; empty if
    /// there is none.
    static QString ofLastInstall(const QString& sitePackages, const QString& package);

    static QString home(const QString& sitePackages);
    /// The folders of those that can still be undone, the newest first.
    static QStringList finished(const QString& sitePackages);

    static QString folder(const QString& sitePackages, Kind kind);
    static QString file(const QString& sitePackages, Kind kind);
    /// Stays the same when the folder is renamed.
    static QString fingerprintOf(const QString& folder);
    /// Nothing if there is none. Throws Failure if it is damaged or newer.
    static std::optional<Journal> read(const QString& folder);
    static std::optional<Journal> ifReadable(const QString& folder);
    void write(const QString& folder) const;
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

/// For InstallHistory::stamp.
QString stampOfInstalls(const Environment& environment);
QList<UndoableChange> undoableChangesIn(const QString& sitePackages);
InstallHistory historyOf(const Environment& environment);
/// A new environment has this file until it is whole.
QString halfMadeMark(const QString& folder);

/// Removes a journal so that a kill leaves it whole or gone. Throws WriteError.
void discardJournal(const QString& folder);

} // namespace opwright
