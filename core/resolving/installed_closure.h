#pragma once

#include "core/base/host.h"
#include "core/model/groundwork.h"

namespace opwright {

/// Where each installed package that is no index's has come from.
struct InstalledSource {
    QString source;
    QString declared; ///< The address as it was asked for, which may name a branch.
    bool isEditable = false;
};

QMap<QString, InstalledSource> installedSourcesOf(const Environment& environment);

/// Whether two paths or addresses lead to the same place, whatever their logins.
bool isSameSource(const QString& first, const QString& second);

/// How far the installed packages meet a declaration, without any index.
struct InstalledClosure {
    QList<Dependency> dependencies; ///< The installed packages that the declared lines lead to.
    bool isWhole = false;
    /// What the packages from folders and from git have turned out to require, and lack.
    QStringList lateLines;
};

// Both throw Failure.

InstalledClosure installedClosureOf(const Declaration& declaration, const Situation& situation,
                                    const Context& context);

/// Fills the folder with a wheel for each installed package that has only its metadata.
void writeStandIns(const QString& folder, const Situation& situation, const Context& context);

} // namespace opwright
