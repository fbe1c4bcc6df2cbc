#pragma once

#include "core/discovery/inventory.h"
#include "swap.h"

namespace opwright {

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
    /// Throws Failure.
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

} // namespace opwright
