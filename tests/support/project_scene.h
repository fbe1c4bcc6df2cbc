#pragma once

#include "tests/support/index_server.h"
#include "tests/support/sample.h"

namespace opwright::test {

/// A project in git that the real `tool` has locked and installed. It requires a DeepSpeed without
/// ops, from an index that also has the sample's source. Its environment sees real torch.
struct ProjectScene {
    explicit ProjectScene(QString toolName);

    /// Has the tool make the environment match the project. Returns the interpreter.
    QString sync(const QString& folder) const;
    /// That of the DeepSpeed which the tool's own way of running a command finds.
    QString versionRunIn(const QString& folder) const;
    /// From the project's folder, and with no target.
    CliRun run(const QStringList& words) const;
    /// Each file's name and checksum, without the environment and git's own.
    QStringList files() const;
    /// Commits everything, and clones it into another home folder, which is then the current one.
    QString cloneForColleague() const;

    Sample sample;
    QString tool;
    QString project = sample.box.path("my thesis");
    IndexServer index{sample.box.path("index")};
    QString python;
};

} // namespace opwright::test
