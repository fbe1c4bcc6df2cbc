#pragma once

#include "core/model/environment.h"
#include "core/model/setup_choices.h"

namespace opwright {

/// What the last setup of an environment has left for the next one, and for `rollback`.
struct SetupRecord {
    QString project;
    SetupChoices choices;
    QString declaredTorch; ///< What the project asked of torch when another was chosen.
    QString stamp;         ///< The declaration's, once the project's tool had accepted its lock.
    QString madeWith;      ///< `stampOfContents` after the setup that made the environment.

    /// Empty if there is none. Throws Failure if it is damaged or newer.
    static SetupRecord of(const Environment& environment);
    /// Leaves a file alone that says the same. Throws Failure.
    void keepIn(const Environment& environment) const;

    bool operator==(const SetupRecord&) const = default;
};

/// Changes with the environment's packages and with its last install.
QString stampOfContents(const Environment& environment);

} // namespace opwright
