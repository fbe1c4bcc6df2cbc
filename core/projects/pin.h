#pragma once

#include "core/model/file_change.h"
#include "core/model/plan.h"

namespace opwright {

/// The project's manifest with the wheel in it. Throws Failure.
QByteArray manifestWith(const WheelPin& pin, const Project& project);
/// Where a pin would point at the published wheel. Empty if the project would keep a copy.
QString addressToPin(const Situation& situation);
/// Whether one of the project's pins points at that address or path, however a tool spells it.
bool isPinnedAddress(const QString& address, const Project& project);
/// The wheel at which the project points for this system and Python, if there is one.
QList<PublishedWheel> pinnedWheelsOf(const Situation& situation);
/// Names a system and a Python among a project's pinned addresses.
QString pinKeyOf(const Situation& situation);
WheelPin pinOf(const QString& wheel, const QString& checksum, const Situation& situation);
/// The other packages whose pinned wheels, for this system and Python, are for another torch.
QStringList pinnedForOtherTorch(const PackagePlan& plan, const Project& project,
                                const WheelPin& pin);
/// All that a pin writes or removes in `project`, but for the wheel itself and the lock file.
/// Throws Failure.
QList<FileChange> editsOfPin(const PackagePlan& plan, const Project& project, const WheelPin& pin);
/// The marker of one of the user's entries, so that it no longer holds where the pin does.
QString markerBeside(const WheelPin& pin, const QString& marker);
/// Such a marker as it was before any pin.
QString markerWithoutPins(QString marker);
bool isMarkerOfPin(const QString& marker);

/// The project's wheels of the package that Opwright has built for this system and Python.
QStringList keptWheelsOf(const Situation& situation);
/// Whether the project keeps a wheel for the other accelerator that is of the same release, torch,
/// source and variables as the plan's.
bool hasSiblingWheel(const PackagePlan& plan, const QString& wheel);

} // namespace opwright
