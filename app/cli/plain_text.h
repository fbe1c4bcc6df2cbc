#pragma once

#include "core/wording/status_rows.h"

namespace opwright::cli {

// Each gives whole lines, the last one ended.

QString table(const QList<QStringList>& rows);
/// These two end with an empty line. Without items, there are no bullets and no title.
QString section(const QString& title, const QList<QStringList>& rows);
QString bullets(const QString& title, QStringList items);
QString describe(const Findings& findings);
QString describe(const Inventory& inventory);
QString describe(const QList<StatusRow>& rows);
QString describeNeeds(const Groundwork& groundwork);
/// Installed ops are always shown. `Counted` also says how many others there are.
enum class OpsShown { Chosen, Counted, All };
QString describeOps(const Assessment& assessment, OpsShown shown);
/// Why the releases and the tools were chosen.
/// For each package, what takes the place of its build, or why nothing does.
QString describeSupply(const Assessment& assessment);
QString describeReasons(const Assessment& assessment);
QString describe(const Review& review);
QString describePlan(const Assessment& assessment, const Review& review);
/// Without a headline.
QString describe(const JobResult& result);
QString describeSteps(const QList<Fix>& nextSteps);
QString describe(const CacheUsage& usage);

} // namespace opwright::cli
