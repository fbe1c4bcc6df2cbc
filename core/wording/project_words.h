#pragma once

#include "core/model/fix.h"
#include "core/model/plan.h"
#include "core/model/results.h"
#include "core/model/run_time.h"

namespace opwright {

/// The heading of a project's list, which names the files that it comes from.
QString titleOfNeeds(const Groundwork& groundwork);
/// A package, its standing and the reason: for torch and each compiled package, and then one row
/// for all the others.
QList<QStringList> rowsOfNeeds(const Groundwork& groundwork);

/// The options that make the project's tool keep the package; none if it does so unasked.
QStringList partOptionsOf(const Project& project);
/// How to run code in the environment that a setup has finished.
Fix runningStepOf(const Plan& plan, const JobResult& result);

/// A warning for each that would fail.
Findings findingsOf(const QList<RunTimeCompiler>& compilers, const QString& python);
/// Names those that work; empty if none does.
QString workingText(const QList<RunTimeCompiler>& compilers);

} // namespace opwright
