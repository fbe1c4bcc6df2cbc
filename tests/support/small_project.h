#pragma once

#include "core/compile/fast/module_commands.h"
#include "core/compile/wheel_build.h"
#include "tests/support/sandbox.h"

namespace opwright::test {

/// Tiny ops for the fast engine, built with the real g++ and ninja. A three-line torch/extension.h
/// stands in for torch's, so that a build takes a moment; the end-to-end suites use the real one.
class SmallProject {
public:
    SmallProject();

    /// An op made of NAME.cpp files with this code, one of which defines `int answer()`.
    void addOp(const QString& op, const QMap<QString, QString>& codeByName);
    /// In a new work folder, as every real build has. Throws what the engine throws.
    OpFailures build();
    /// Loads the module of the last build and calls it.
    int answerOf(const QString& op) const;
    /// What follows "WORD: " in the last build's log, sorted.
    QStringList logged(const QString& word) const;

    Sandbox sandbox;
    PackagePlan plan;
    QList<ModuleCommands> recipes;
    QStringList log;
    QList<CompileProgress> progress; ///< Of the last build.
    std::function<void(const QString& line, CancelToken&)> onLine;

private:
    QString m_folder;
    int m_builds = 0;
};

} // namespace opwright::test
