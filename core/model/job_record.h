#pragma once

#include "failure.h"
#include "request.h"

#include <QDateTime>

namespace opwright {

/// What is remembered of a job that has ended.
struct JobRecord {
    QDateTime started;
    int seconds = 0;
    Goal goal = Goal::Install;
    bool isOfSetup = false;
    Status status = Status::Failed;
    QString python;
    QString project;
    QStringList packages; ///< Each with its title and version.
    QStringList names;    ///< The same, as pip knows them.
    int opsRan = 0;
    int opsLoaded = 0;
    int opsFailed = 0;
    QString cause;        ///< The first error's sentence, in the language of that day.
    QString logFile;      ///< Empty once it is gone.
    QStringList wheels;   ///< Those that still exist.
    bool canUndo = false; ///< A rollback of its environment would undo this very job.
    bool isUndone = false;
};

} // namespace opwright
