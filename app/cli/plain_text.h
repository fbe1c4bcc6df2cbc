#pragma once

#include "core/wording/wording.h"

namespace opwright::cli {

// Each gives whole lines, the last one ended.

QString table(const QList<QStringList>& rows);
QString describe(const Findings& findings);
QStringList cellsOf(const Interpreter& interpreter);
QString describe(const Inventory& inventory);
QString describeToolchain(const Assessment& assessment);
QString describeNeeds(const Groundwork& groundwork);
QString describeOps(const Assessment& assessment);
QString describe(const Review& review);
QString describePlan(const Assessment& assessment, const Review& review);
QString describe(const JobResult& result);
QString describeSteps(const QList<Fix>& nextSteps);
QString describe(const CacheUsage& usage);

} // namespace opwright::cli
