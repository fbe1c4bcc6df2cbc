#pragma once

#include "core/base/host.h"
#include "core/model/groundwork.h"

namespace opwright {

/// Notes how each dependency stands in the environment. For those that are still to be installed
/// from source, it reads the source to see what that takes, and runs none of it. Throws Failure.
void classify(QList<Dependency>& dependencies, const Declaration& declaration,
              const Situation& situation, const Context& context);

/// Those of the requirements that an installer would have to compile against torch, each as
/// "name==version". It gives none where the index does not answer.
QStringList extensionsAmong(const QList<Requirement>& requirements, const Situation& situation,
                            const Context& context);

} // namespace opwright
