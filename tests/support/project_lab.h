#pragma once

#include "index_server.h"
#include "sandbox.h"

namespace opwright::test {

/// A fresh clone of a small project, and an index on loopback that has all which it needs.
///
/// "trainer" is a wheel that requires "kern", an extension that is published only as source, in
/// releases 1.0 and 2.0. "helper" is a plain wheel. The wheels of "torch" 2.10.0 and 2.11.0 stand
/// in for a download of gigabytes: each leads Python to a real torch of that release.
struct ProjectLab {
    /// `tool` is the only one of uv, poetry, pixi and conda that is on PATH.
    explicit ProjectLab(const QString& tool = "uv");

    /// Writes a file of the project, with INDEX replaced. Returns its path.
    QString write(const QString& name, QString content) const;
    void edit(const QString& name, const QString& before, const QString& after) const;
    /// Writes the source of NAME._C into that folder of the project. Its f() returns `value`.
    QString extension(const QString& folder, const QString& name, const QString& value,
                      const QString& before = {}) const;
    /// Returns the wheel's path.
    QString publishWheel(const QString& name, const QString& version,
                         const QMap<QString, QByteArray>& files) const;
    /// Without `isStatic`, only running its setup.py would tell a resolver what it requires.
    void publishKern(const QString& version, bool isStatic) const;

    /// Runs a program in the project, which must succeed.
    QString tool(const QStringList& words) const;
    CliRun run(const QStringList& words) const;
    /// `setup --yes` for the CPU.
    CliRun setUp(const QStringList& more = {}) const;
    /// What a line of Python prints in the project's environment, in the project's folder.
    QString printed(const QString& code, const QString& prefix = ".venv") const;
    /// The names in that environment's site-packages which match the pattern.
    QStringList installed(const QString& pattern) const;
    /// Each file's name and checksum, without the environment and git's own.
    QStringList files() const;

    Sandbox box;
    QString project = box.path("my project");
    IndexServer index{box.path("index")};
};

/// "state" of each row of an answer's needs, by its name.
QMap<QString, QString> needStates(const CliRun& run);

} // namespace opwright::test
