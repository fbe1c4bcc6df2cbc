#pragma once

#include "core/model/situation.h"

namespace opwright {

// How the packages of one request stand to each other.

/// "NAME:VARIABLE" is for one package, and goes before a plain "VARIABLE". Throws Failure for a
/// name that is not among `names`.
QMap<QString, QString> settingsFor(const QString& package, const QMap<QString, QString>& given,
                                   const QStringList& names);

/// The command line gives every package the same ops, configuration, release, source and variables.
/// This leaves each with those that are meant for it. `packages` are in the request's order. Throws
/// Failure.
void distributeChoices(Request& request, const QList<Package>& packages);
/// Takes out the ops and the configuration that only another of the packages takes.
void leaveOpsToOthers(Wanted& wanted, const Package& own, const QList<Package>& packages);
/// Notes each package's siblings, and puts it after those that it needs. Throws Failure for a
/// package that is named twice.
QList<Situation> inOrderOfNeed(QList<Situation> situations);
/// Where a sibling cannot give the package what it needs.
Findings judgeSiblings(const Situation& situation);

} // namespace opwright
