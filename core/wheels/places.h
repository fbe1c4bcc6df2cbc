#pragma once

#include "core/base/host.h"
#include "core/model/situation.h"

namespace opwright {

/// Somewhere to look for one package's wheels.
struct WheelPlace {
    Provenance provenance = Provenance::Own;
    QString shown;
    /// What the Python task needs to ask it. An empty one stands for the user's indexes.
    QJsonObject question;
};

/// An address stays as it is. A relative path is taken to be below `folder`.
QString absolutePlace(const QString& place, const QString& folder);
/// The user's own folders and addresses, with their logins: the request's, the project's and the
/// settings'.
QStringList ownPlacesOf(const Situation& situation, const Host& host);
/// The package's makers and the third parties that publish it for this torch and system, with the
/// addresses for these releases. Throws Failure for a faulty file of the user's.
QList<WheelPlace> publishersFor(const Situation& situation, const QStringList& releases,
                                const Host& host);

} // namespace opwright
