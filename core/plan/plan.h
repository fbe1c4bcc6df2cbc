#pragma once

#include "core/compat/verdicts.h"

namespace opwright {

/// Everything that a job will do, settled before it starts.
struct Plan {
    Choices choices;
    Machine machine;
    Environment environment;
    Toolchain toolchain;
    QStringList ops;
    QList<Requirement> requirements;
    QList<Correction> corrections;
    int jobs = 1;
    QString launcher;
    Findings omissions; ///< What "all" leaves out, which the result repeats.

    /// What it was made from, with the number of jobs at which it would fail.
    Situation situation() const;
    bool opNeeds(const QString& op, const QString& need) const;
    bool builds() const { return choices.wheel.isEmpty(); }
    bool createsEnvironment() const { return !choices.newEnvironment.isEmpty(); }
    bool changesEnvironment() const
    {
        return choices.goal == Goal::Install || !requirements.isEmpty();
    }
};

Plan makePlan(const Assessment& assessment);

/// As many compilers as there are cores, if memory allows.
int jobsFor(const platform::Resources& resources);

} // namespace opwright
