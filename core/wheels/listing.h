#pragma once

#include "core/python/installer_settings.h"
#include "core/python/python_task.h"
#include "places.h"

namespace opwright {

/// What one place has of a package, for this Python and system.
struct WheelListing {
    WheelPlace place;
    QList<PublishedWheel> wheels;
    QStringList sources; ///< The releases that it has as source archives.
    Phrase problem;      ///< Set if it gave no answer. The wheels are then those of its last one.
};

/// The user's and the project's settings for pip and uv.
InstallerSettings settingsForWheels(const Situation& situation, const Context& context);
/// The Python that asks and downloads, with those settings.
Command pythonForWheels(const Situation& situation, const Context& context);
/// Asks them all at once, and waits for a few seconds at most. A failure is a listing's problem.
QList<WheelListing> listWheels(const QList<WheelPlace>& places, const Situation& situation,
                               const Context& context);
/// Asks the server. 0 if it does not say.
qint64 sizeOfWheel(const PublishedWheel& wheel, const Situation& situation, const Context& context);

} // namespace opwright
