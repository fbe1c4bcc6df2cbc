#include "core/base/json_values.h"
#include "json.h"

namespace opwright {

QJsonObject toJson(const JobRecord& job)
{
    return {{"started", job.started.toUTC().toString(Qt::ISODate)},
            {"seconds", job.seconds},
            {"kind", job.isOfSetup             ? "setup"
                     : job.goal == Goal::Build ? "build"
                                               : "install"},
            {"state", job.status == Status::Done        ? "done"
                      : job.status == Status::Cancelled ? "cancelled"
                                                        : "failed"},
            {"python", orNull(job.python)},
            {"project", orNull(job.project)},
            {"packages", arrayOf(job.names)},
            {"releases", arrayOf(job.packages)},
            {"ops_ran", job.opsRan},
            {"ops_loaded", job.opsLoaded},
            {"ops_failed", job.opsFailed},
            {"error", orNull(job.cause)},
            {"log", orNull(job.logFile)},
            {"wheels", arrayOf(job.wheels)},
            {"can_undo", job.canUndo},
            {"undone", job.isUndone}};
}

} // namespace opwright
