#pragma once

#include "core/base/host.h"
#include "core/model/groundwork.h"

namespace opwright {

/// Marks the compiled packages that have drifted as stale, and gives the situation's request an
/// entry for each that is to be built or taken from the project's wheels. Throws Failure.
void choosePackages(Groundwork& work, const Context& context);

/// Changes with a folder's source files, and with the variables that the project gives the build.
/// `folder` is empty for any other origin.
QString sourceStampOf(const QString& folder, bool isEditable,
                      const QMap<QString, QString>& variables, const Host& host);

} // namespace opwright
