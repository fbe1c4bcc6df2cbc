#pragma once

#include "core/model/results.h"

namespace opwright::gui {

// What ticking and unticking packages does to a request.

/// What a package goes by: its name once that is known, else what the user gave.
QString keyOf(const Wanted& wanted);
/// Null unless the request has that package. `key` can also be what the user gave.
const Wanted* entryFor(const Request& request, const QString& key);
/// A path stands for a wheel, a configuration or a source, and any other text for a package.
Wanted wantedFor(const QString& text);
bool isFolder(const Wanted& wanted);

/// With `replaces`, it takes the place of what was ticked only by default. A wheel stands alone.
void addPackage(Request& request, const Wanted& wanted, bool replaces);
void removePackage(Request& request, const QString& key);
/// Whether the request has only what it would have had if nobody had chosen anything.
bool isDefault(const Request& request);

/// The ops and presets that are chosen of the package that has a catalog.
QStringList chosenOps(const Request& request, const QString& name);
/// With none, the package is removed. `fresh` is its entry if the request has none.
void chooseOps(Request& request, const QStringList& ops, const Wanted& fresh);

/// What builds the project's package without the rest of the project.
Wanted wantedFor(const Dependency& dependency);
void chooseWholeProject(Request& request, const SetupChoices& choices, const Wanted& forEach);
void chooseInsteadOfProject(Request& request, const QList<Wanted>& packages);

} // namespace opwright::gui
