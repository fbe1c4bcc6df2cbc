#pragma once

#include "tests/support/sandbox.h"

namespace opwright::test {

/// Three small extensions in one sandbox, beside an environment with real torch. "top" imports
/// "base" in its setup.py and at run time, and "side" has nothing to do with either.
struct TinyFamily {
    TinyFamily();

    /// Writes all three sources as they are at first, and empties the environment.
    void startOver() const;
    /// Writes the source of NAME._C, whose f() returns `value`. `arguments` go to setup(), and
    /// `before` comes before it.
    QString write(const QString& name, const QString& value, const QString& arguments = {},
                  const QString& before = {}) const;
    /// `words` may name the sources as "top", "base" and "side" after --package.
    CliRun run(QStringList words) const;
    /// All three, the one that needs another first.
    CliRun installAll(const QStringList& more = {}) const;
    /// "name=value" of each that Python imports.
    QString values() const;
    QStringList listing() const;

    Sandbox box;
    QString python = box.venvWithRequirements("env");
};

/// "name state" of each row of an answer's packages.
QStringList packageStates(const CliRun& run);

} // namespace opwright::test
