#pragma once

#include "core/model/file_change.h"
#include "core/runtime/job_context.h"
#include "transaction.h"

namespace opwright {

// Each of these changes the user's environment as the plan's review says, and throws Failure.

/// Makes the venv and installs torch. Leaves no half-made environment behind, unless it is killed.
void createEnvironment(const Situation& situation, JobContext& context);
void installWheel(const PackagePlan& plan, const QString& wheel, Transaction& transaction,
                  JobContext& context);

/// Does the remedy's work outside the plan; the user must have agreed. Throws Failure or Cancelled,
/// and then leaves no half-filled tool folder.
void applyRemedy(const Remedy& remedy, const Situation& situation, Elevation elevation,
                 JobContext& context);

/// The program and arguments that install system packages.
QStringList elevatedInstall(const Machine& machine, const QStringList& packages,
                            Elevation elevation);

// All of these throw Failure.

/// Opwright's External Tools are a group with a file of its own.
QList<FileChange> changesForPycharm(const QList<IdeEntry>& entries, const OwnEntryTest& isOwn,
                                    const Host& host);

/// Makes `entries` Opwright's tasks, and keeps every other byte of tasks.json.
QList<FileChange> changesForVscode(const QList<IdeEntry>& entries, const OwnEntryTest& isOwn,
                                   const QString& project);

/// Of a file that is to be edited; empty if there is none.
QByteArray readIdeFile(const QString& path);

/// Refuses them all if a file is no longer what its change was made from.
void applyFileChanges(const QList<FileChange>& changes);

} // namespace opwright
