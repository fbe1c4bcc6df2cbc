#pragma once

#include "tests/support/sandbox.h"

namespace opwright::test {

void copySample(const QString& source);
/// Builds tests/data/thin/probe.cpp with that compiler, and runs test_thin.py on it. Returns
/// "passed", or what went wrong.
QString testThinProbe(const Sandbox& box, const QString& python, const QString& compiler);

/// An environment with real torch, and a copy of tests/data/sample in place of DeepSpeed's source.
struct Sample {
    Sample();
    void startOver() const;

    /// What the op's module gives as its factor: "1" is right, "2" wrong, and a word does not
    /// compile.
    void setFactor(const QString& op, const QString& factor) const;
    /// Puts the source as it is now into a folder that serves as the only package index.
    void publishIn(const QString& index) const;

    CliRun run(const QStringList& words) const;
    /// From the source's folder, for the cpu, with consent.
    CliRun install(const QString& ops, const QStringList& more = {}) const;

    Sandbox box;
    QString python = box.venvWithRequirements("env");
    QString packages = sitePackagesOf(python);
    QString source = box.path("deepspeed-0.20.4");

private:
    void setUp() const;
};

} // namespace opwright::test
