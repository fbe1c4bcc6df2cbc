#pragma once

#include "core/model/plan.h"
#include "tests/support/small_wheels.h"

namespace opwright::test {

/// A real venv with real pip and uv, and a folder of small wheels as the only index.
struct InstallScene {
    /// `base` is an environment whose pip it sees. Without one, uv installs.
    explicit InstallScene(const QString& base = {});

    /// Its module has its version as `v`. `needs` are requirements, with semicolons between.
    QString publish(const QString& name, const QString& version, const QString& needs = {}) const;
    /// As the user would, and without what it needs.
    void put(const QString& name, const QString& version, const QString& needs = {}) const;
    /// Empty if it is not installed.
    QString versionOf(const QString& name) const;
    QStringList listing() const { return treeListing(box.path("env")); }

    Plan plan(const QList<Requirement>& requirements = {}) const;
    /// Of DeepSpeed 0.2. `beforeCommit` runs when all is in place.
    void install(
        const QList<Requirement>& requirements = {},
        const std::function<void()>& beforeCommit = [] {}) const;
    void fix(const QStringList& words, const QString& grant = {}) const;
    CliRun rollback() const;

    Sandbox box;
    QString python;
    QString packages;
};

} // namespace opwright::test
