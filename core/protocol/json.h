#pragma once

#include "core/model/job_record.h"
#include "core/model/run_time.h"
#include "core/wording/wording.h"

#include <QJsonArray>

namespace opwright {

// The fields here are a promise to scripts: see docs/json.md. Add, never rename.

QJsonObject toJson(const Fix& fix);
QJsonArray toJson(const Findings& findings);
QJsonObject toJson(const InstalledPackage& extension);
QJsonObject toJson(const Inventory& inventory);
QJsonObject toJson(const Assessment& assessment);
QJsonObject toJson(const Review& review);
/// What it has settled.
QJsonObject toJson(const Plan& plan);
/// The rows of "packages".
QJsonArray packagesJson(const Plan& plan);
/// Adds "project" and "needs" to an answer.
void addNeeds(const Groundwork& groundwork, QJsonObject& json);
QJsonArray toJson(const QList<RunTimeCompiler>& compilers);
QJsonObject toJson(const OpResult& op);
QJsonObject toJson(const JobResult& result);
QJsonObject toJson(const JobRecord& job);
QJsonObject toJson(const CacheUsage& usage);

} // namespace opwright
