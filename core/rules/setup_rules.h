#pragma once

#include "core/model/plan.h"

namespace opwright {

/// What a build was made with, and what the project would have it made with today.
struct BuildHistory {
    QJsonObject saved; ///< The choices of that build; empty if it is not Opwright's.
    QString sourceStamp;
    QMap<QString, QString> settings;
};

/// Why a build no longer does for the situation's project; empty if it does. The build's misfit has
/// been noted for the situation's torch.
Phrase driftOf(const InstalledPackage& build, const BuildHistory& history,
               const Situation& situation);

/// What the user should know about the project's files and its tree.
Findings judgeGroundwork(const Groundwork& groundwork);

/// What the fixes of its findings are filled in with.
Facts fixFactsOfSetup(const Groundwork& groundwork);

/// The note that says where the project asks for a package.
Finding declaredAt(const Dependency& dependency);

/// All that the groundwork changes.
Phrases changesOf(const Groundwork& groundwork);

} // namespace opwright
