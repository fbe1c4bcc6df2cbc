#pragma once

#include "core/base/host.h"
#include "core/model/job_record.h"

namespace opwright {

/// A job's record as it is kept. Each has a file of its own, so that jobs never wait for each
/// other.
struct StoredJob {
    JobRecord record;
    QString sitePackages;
    QStringList undoMarks; ///< They name what the job has left there for a rollback.
    QString file;          ///< Empty until it is kept.
};

/// The newest first, without those whose files are damaged or a newer release's.
QList<StoredJob> storedJobs(const Host& host);
/// Forgets the oldest to make room. Does nothing if the file cannot be written.
void storeJob(const Host& host, const StoredJob& job);

} // namespace opwright
