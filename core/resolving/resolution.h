#pragma once

#include "core/base/host.h"
#include "core/model/groundwork.h"
#include "core/store/setup_record.h"

namespace opwright {

struct Resolution {
    QList<Dependency> dependencies;
    bool isLockStale = false; ///< The project's files have changed since its tool locked them.
};

/// Every package that the declaration leads to in the situation's environment: from its lock file
/// if that is fresh, from what is installed if that meets it all, and else from the resolver. It
/// changes nothing outside Opwright's own folders. Throws Failure.
Resolution resolveProject(const Declaration& declaration, const Situation& situation,
                          const SetupRecord& record, const Context& context);

/// The name of the pixi environment that a setup is for.
QString pixiEnvironmentOf(const SetupChoices& choices);

} // namespace opwright
