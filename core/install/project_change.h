#pragma once

#include "core/runtime/job_context.h"

namespace opwright {

/// One change to a project's files. What they were is kept in the project's own .opwright folder,
/// which outlives its environment and may be on another disk. All of it throws Failure.
class ProjectChange {
public:
    ProjectChange(Project project, QString environmentPrefix);
    /// Undoes it, unless it was committed.
    ~ProjectChange();
    Q_DISABLE_COPY_MOVE(ProjectChange)

    const QString& journal() const { return m_journal; }
    /// Makes the edits and, if `locks`, has the project's tool bring its lock file in line with
    /// them.
    void apply(const QList<FileChange>& edits, const WheelPin& pin, bool locks,
               JobContext& context);
    /// The change before it for this environment can then no longer be undone.
    void commit();

private:
    void runLock(const WheelPin& pin, JobContext& context) const;

    Project m_project;
    QString m_prefix;
    QString m_journal;
    bool m_committed = false;
};

/// The journal of the last change for that environment; empty if there is none.
QString lastProjectJournal(const QString& project, const QString& environmentPrefix);
/// Nothing if the journal is gone.
std::optional<ProjectRollback> planProjectRollback(const QString& journal);
/// Does nothing if the user has changed one of the pin's own lines since.
void rollBackProject(const QString& journal);

} // namespace opwright
