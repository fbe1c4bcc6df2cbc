#include "commands.h"
#include "core/base/host.h"
#include "core/base/json_values.h"
#include "core/base/shell.h"
#include "core/protocol/json.h"
#include "core/wording/answer_words.h"
#include "plain_text.h"

namespace opwright::cli {
namespace {

QString describeJob(const JobRecord& job, const QString& shell)
{
    QStringList lines{outcomeOf(job) + " · " + durationText(job.seconds), job.cause};
    if (job.goal == Goal::Build)
        lines += mapped(job.wheels, [](auto& wheel) {
            return Text::tr("Wheel: %1").arg(withBackslashesIfPath(wheel));
        });
    if (!job.logFile.isEmpty())
        lines << Text::tr("Log: %1").arg(withBackslashesIfPath(job.logFile));
    QString text = "  " + signOf(markOf(job)) + ' ' +
                   job.started.toLocalTime().toString("yyyy-MM-dd hh:mm") + "  " + titleOf(job) +
                   "\n    " + nonEmpty(lines).join("\n    ") + '\n';
    if (job.canUndo)
        text += "    " + Text::tr("To undo it:") + '\n' + commandIndent +
                commandLine({"opwright", "rollback", "--python", job.python}, shell) + '\n';
    return text;
}

} // namespace

Status runHistory(Run& run)
{
    const QList<JobRecord> jobs = run.engine.history();
    const QString shell = Host::current().shell();
    const QStringList texts =
        mapped(jobs, [&](const JobRecord& job) { return describeJob(job, shell); });
    run.console.answer(jobs.isEmpty()
                           ? Text::tr("Opwright has not built or installed anything yet.")
                           : Text::tr("Jobs, the newest first") + '\n' + texts.join('\n'),
                       {{"jobs", arrayOf(jobs, qOverload<const JobRecord&>(toJson))}});
    return Status::Done;
}

} // namespace opwright::cli
