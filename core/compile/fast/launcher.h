#pragma once

#include "core/compile/wheel_build.h"
#include "scheduler.h"

namespace opwright {

/// Gives the plan's launcher commands that it can cache or ship.
class Launcher {
public:
    Launcher(const WheelBuild& build, QString processor);

    /// Before the first compile.
    void start() const;
    /// How many compiles other machines can take, besides the plan's jobs.
    int remoteJobs() const;
    /// `step` has the compiler's own command, which ends with the source.
    Step launched(Step step, bool isCuda) const;
    /// With this processor's name and instructions in place of "native". Empty where the compiler
    /// does not tell them.
    QStringList forAnyProcessor(const QStringList& command) const;

    /// A compiler's list of what it has read, without a file that `launched` has put in between.
    QString withoutStubs(QString rule) const;

private:
    bool is(const char* name) const;
    QStringList withLastingSource(QStringList command) const;

    const WheelBuild& m_build;
    QString m_processor;
};

/// So that the launchers look at every header each time.
Variables withLauncherSettings(Variables variables);

} // namespace opwright
