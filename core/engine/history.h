#pragma once

#include "core/model/results.h"
#include "core/store/job_records.h"

namespace opwright {

/// Made before a job starts, to record it when it has ended.
class JobRecorder {
public:
    explicit JobRecorder(const Plan& plan);
    void record(const JobResult& result, const Context& context) const;

private:
    const Plan& m_plan;
    QDateTime m_started = QDateTime::currentDateTime();
    QStringList m_marksBefore;
};

/// Runs a rollback, and notes in the history which jobs it has undone.
void notingUndone(const Host& host, const Environment& environment,
                  const std::function<void()>& undo);

QList<JobRecord> jobsSoFar(const Host& host);

} // namespace opwright
