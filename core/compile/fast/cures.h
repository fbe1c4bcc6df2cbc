#pragma once

#include "units.h"

namespace opwright {

/// Applies the corrections that wait for a failure, each to the files that have failed in the way
/// that it cures. It changes the modules and the copy of the source, so what was planned from those
/// has to be planned again.
class Cures {
public:
    Cures(QList<ModuleCommands>& modules, WheelBuild& build) : m_commands(modules), m_build(build)
    {
    }

    /// `output` is of the compiler, or of a link that these are in. Returns whether it is worth
    /// another try.
    bool applyFor(const QList<Compile>& compiles, const QString& output);
    /// Cures the compiles that have failed in an earlier build, and so are certain to again.
    void applyRemembered(const QList<Compile>& compiles);
    /// Whether anything has changed since the last call.
    bool takeChanges();

private:
    bool apply(const Correction& cure, const Compile& compile, const QString& output);
    bool edit(const Correction& cure, const Compile& compile, const QString& output);

    QList<ModuleCommands>& m_commands;
    WheelBuild& m_build;
    QSet<QString> m_edited;
    bool m_hasChanges = false;
};

} // namespace opwright
