#pragma once

#include "core/model/package.h"
#include "core/wording/wording.h"

#include <QJsonValue>

namespace opwright {

// What a report's data says, in words. A value is empty where the report does not have it.

/// The package that it is about; the first, if there are several.
Package packageOfReport(const QJsonValue& report);
NamedValues machineFactsOf(const QJsonValue& report);
NamedValues setupFactsOf(const QJsonValue& report, bool withFolders);
/// What else has a say in how a run goes.
NamedValues runFactsOf(const QJsonValue& report);
/// The name of a checked op's verdict, or "installed" for a ready one that is in place.
QString standingOfOp(const QJsonValue& op);
/// What the data and the page's style call each `Mark`, in their order.
QStringList namesOfMarks();

} // namespace opwright
