#pragma once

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
};

/// The record of one install, kept with the saved files in site-packages/.opwright: the disk that
/// they came from, and a place that every user of the environment sees.
struct Journal {
    enum Kind { Open, Last };

    QJsonObject choices;
    QList<Swap> swaps;
    QString packagesAfter; ///< A fingerprint of what was installed when it ended.

    static QString home(const QString& sitePackages);
    static QString folder(const QString& sitePackages, Kind kind);
    static QString file(const QString& sitePackages, Kind kind);
    /// Nothing if there is none. Throws Failure if it is damaged or newer.
    static std::optional<Journal> read(const QString& sitePackages, Kind kind);
    static std::optional<Journal> lastIfReadable(const QString& sitePackages);
    void write(const QString& sitePackages) const;
};

/// The right to change an environment.
class EnvironmentLock {
public:
    explicit EnvironmentLock(const QString& sitePackages);
    bool isHeld() const { return m_held; }
    /// Once there is a journal, runs on other hosts must not take it for an interrupted one.
    void showToOtherHosts();

private:
    QString m_marker;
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
