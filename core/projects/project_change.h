#pragma once

#include "core/job/job_context.h"
#include "core/model/file_change.h"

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
    /// For any other change that belongs to that package, or to none. With `locks`, the same.
    void apply(const QList<FileChange>& edits, const QString& package, bool locks,
               JobContext& context);
    /// The earlier pin of the same package for this environment can then no longer be undone.
    void commit();

private:
    void makeEdits(const QList<FileChange>& edits, const QJsonObject& pin, bool locks,
                   JobContext& context);
    void runLock(JobContext& context) const;

    Project m_project;
    QString m_prefix;
    QString m_journal;
    QString m_package;
    bool m_committed = false;
};

/// Runs the project's tool in its folder, with the user's own variables, so that it resolves as it
/// does for them. `prefix` is the project's environment.
Command toolCommand(const Project& project, const QStringList& arguments, const QString& prefix,
                    const Host& host);

/// The journals of the pins for that environment, the newest first. With a package, only those of
/// its pins.
QStringList projectJournalsOf(const QString& project, const QString& environmentPrefix,
                              const QString& package);
/// What undoing these journals in their order comes to. Nothing if they are all gone.
std::optional<ProjectRollback> planProjectRollback(const QStringList& journals);
/// Does nothing if the user has changed one of the pin's own lines since.
void rollBackProject(const QString& journal);

} // namespace opwright
