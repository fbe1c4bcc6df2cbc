#pragma once

#include "tests/support/sandbox.h"

namespace opwright::test {

/// An environment whose toolchain a test breaks. The tools that fixes fetch go with it.
struct FixScene {
    FixScene();
    ~FixScene();
    Q_DISABLE_COPY_MOVE(FixScene)

    void startOver() const;
    CliRun run(const QString& command, const QStringList& choices) const;
    /// An install fails with this cause, and `command` with --fix mends that first and succeeds.
    void verifyFixed(const QString& cause, const QString& command,
                     const QStringList& choices) const;
    void verifyWorksWithoutOwnTools(const QString& op, const QString& state) const;
    /// From now on Opwright finds them empty. False if the system does not allow that.
    bool canHide(const QStringList& paths);

    Sandbox box;
    QString python = box.venvWithRequirements("env");
    QStringList launcher;
};

} // namespace opwright::test
